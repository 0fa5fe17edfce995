#include "cli/tesseract/modes.hpp"

#include <numbers>

#include "cli/common/text.hpp"
#include "cli/tesseract/input.hpp"
#include "cli/tesseract/surveyor.hpp"

namespace recto::cli {
namespace {

void read_text(Session& session) {
  const std::vector<Target> targets = session.targets();
  const Engine engine = session.load_engine(session.arguments().languages.value_or("auto"));
  for (const std::string& warning : engine.warnings()) session.log("Warning: " + warning);
  if (session.variables().number("tessedit_ocr_engine_mode", 0, 3) == 0) {
    session.log("Warning: Recto has no legacy engine, and reads with the neural network.");
  }
  for (const Target& target : targets) session.check_replaceable(target.path);
  const WriterOptions options = session.writer_options();
  Document document(targets, options, Document::Sync::no);
  Input input(session, session.arguments().input.value_or(""), targets);
  PageReader reader(input.pages(), engine, session.read_options());
  input.for_each(reader, [&](const InputPage& page) {
    if (page.error) {
      session.fail(*page.error);
      return document.skip(1);
    }
    session.log_warnings(*page.result, page.name());
    document.add(*page.result, *page.image);
  });
  if (const std::string warning(engine.device_warning()); !warning.empty()) {
    session.log("Warning: " + warning);
  }
  if (document.empty() && session.has_failed()) return;
  // There is no --resume here, and clients expect no other files, so nothing is marked incomplete.
  document.commit({}, [&](const std::string& path, std::string_view warning) {
    session.log("Warning: " + path + ": " + std::string(warning));
  });
}

// Calls report(survey, page number) for each page, and goes on after one that fails.
template <typename Report>
void survey_pages(Session& session, recto_survey_depth depth, const std::vector<Target>& outputs,
                  const Report& report) {
  Surveyor surveyor(session, session.arguments().languages.value_or("osd"));
  const ReadOptions options = session.read_options();
  Input input(session, session.arguments().input.value_or(""), outputs);
  input.for_each(input.pages(), [&](const InputPage& page) {
    if (page.error) return session.fail(*page.error);
    try {
      report(surveyor.survey(*page.image, page.index, depth, options), page.number);
    } catch (const Error& error) {
      session.fail(error);
    }
  });
}

// pytesseract fails on any line but these. Clients such as docling turn the page whatever the
// confidence, so with too little evidence it is reported as upright.
std::string orientation_report(const Survey& survey, size_t number) {
  const bool is_known = knows_rotation(survey);
  const int rotation = is_known ? survey.rotation() : 0;
  return "Page number: " + std::to_string(number) +
         "\nOrientation in degrees: " + std::to_string((360 - rotation) % 360) +
         "\nRotate: " + std::to_string(rotation) +
         "\nOrientation confidence: " + fixed(is_known ? survey.rotation_confidence() : 0, 2) +
         "\nScript: " + std::string(survey.script().empty() ? "Unknown" : survey.script()) +
         "\nScript confidence: " + fixed(survey.script_confidence(), 2) + '\n';
}

void report_orientation(Session& session) {
  const std::string path = session.output_path(".osd");
  session.check_replaceable(path);
  OutputFile file(path);
  bool any_reported = false;
  survey_pages(session, RECTO_SURVEY_ORIENTATION, {{"", path}},
               [&](const Survey& survey, size_t number) {
                 file.write(orientation_report(survey, number));
                 any_reported = true;
               });
  if (any_reported) file.commit();
}

// Returns whether any page had text.
bool report_skew(Session& session) {
  bool any_reported = false;
  survey_pages(session, RECTO_SURVEY_SKEW, {}, [&](const Survey& survey, size_t /*number*/) {
    if (survey.line_count() == 0) return;
    for (const char* line : {"Orientation: 0", "WritingDirection: 0", "TextlineOrder: 2"}) {
      session.log(line);
    }
    session.log("Deskew angle: " + fixed(survey.skew() * std::numbers::pi / 180, 4));
    any_reported = true;
  });
  return any_reported;
}

}  // namespace

int run_page_mode(Session& session) {
  const int mode = session.page_mode();
  try {
    if (mode == orientation_mode) {
      report_orientation(session);
    } else if (mode != skew_mode) {
      read_text(session);
    } else if (!report_skew(session) && !session.has_failed()) {
      return 1;  // OCRmyPDF takes this status, with no message, for a blank page.
    }
  } catch (const Error& error) {
    session.fail(error);
  }
  const int failure = mode == skew_mode ? 2 : 1;
  return session.has_failed() ? failure : 0;
}

}  // namespace recto::cli
