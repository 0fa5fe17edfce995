#include "cli/tesseract/recognise.hpp"

#include <unistd.h>

#include "cli/common/console.hpp"
#include "cli/common/page_queue.hpp"
#include "cli/tesseract/inputs.hpp"

namespace recto::cli {

void recognise(Session& session) {
  const std::vector<Target> targets = session.targets();
  const Engine engine = session.load_engine(session.arguments().languages.value_or("eng"));
  for (const std::string& warning : engine.warnings()) session.log("Warning: " + warning);
  if (session.variables().number("tessedit_ocr_engine_mode", 0, 3) == 0) {
    session.log("Warning: Recto has no legacy engine, and reads with the neural network.");
  }
  for (const Target& target : targets) session.check_replaceable(target.path);
  const WriterOptions options = session.writer_options();
  Document document(targets, options, Document::Sync::no);
  std::vector<std::string> paths;
  for (const Target& target : targets) paths.push_back(target.path);

  const auto on_error = [&](const Error& error) {
    session.fail(error);
    document.skip(1);
  };
  PageQueue queue(engine, session.read_options());
  const auto on_page = [&](const NumberedPage& input) {
    const auto on_result = [&, input](const Page& page) {
      if (!input.notice.empty()) session.log(input.notice);
      for (const Warning& warning : page.warnings()) {
        const std::string line = "Warning: " + input.name + ": " + std::string(warning.message);
        // Clients throw the text away after a failure, so damage is only told, but always.
        warning.kind == RECTO_WARNING_DAMAGED_IMAGE ? write_line(STDERR_FILENO, line)
                                                    : session.log(line);
      }
      document.add(page, input.image);
    };
    queue.read(input.image, input.index, on_result, on_error);
  };
  for_each_page(session, paths,
                {.on_page = on_page,
                 .on_error = [&](const Error& error) { queue.then([=] { on_error(error); }); },
                 .before_waiting = [&] { queue.drain(); }});
  queue.drain();
  if (const std::string warning(engine.device_warning()); !warning.empty()) {
    session.log("Warning: " + warning);
  }
  if (document.empty() && session.exit_status() != 0) return;
  // There is no --resume here, and clients expect no other files, so nothing is marked incomplete.
  document.commit({}, [&](const std::string& path, std::string_view warning) {
    session.log("Warning: " + path + ": " + std::string(warning));
  });
}

}  // namespace recto::cli
