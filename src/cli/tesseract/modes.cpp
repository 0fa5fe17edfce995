#include "cli/tesseract/modes.hpp"

#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cstdio>
#include <numbers>

#include "cli/common/program.hpp"
#include "cli/common/text.hpp"
#include "cli/input/pages.hpp"

namespace recto::cli {
namespace {

// Tesseract takes whatever is not an image for a list. Here a list must name a file that exists,
// so that a damaged image is reported as one. Nothing if it is no list.
std::optional<std::vector<std::string>> as_list(std::string_view bytes, const std::string& name) {
  try {
    std::vector<std::string> paths = listed_paths(bytes, name);
    const auto exists = [](const std::string& path) { return access(path.c_str(), F_OK) == 0; };
    if (std::ranges::any_of(paths, exists)) return paths;
  } catch (const Error&) {
    const auto is_binary = [](char c) { return (c > 0 && c < '\t') || (c > '\r' && c < ' '); };
    if (std::ranges::none_of(bytes, is_binary)) throw;  // Text in an encoding that is refused.
  }
  return std::nullopt;
}

// The pages that INPUT stands for: those of an image, or of each image in a list.
class Input {
 public:
  Input(const Session& session, std::vector<Target> outputs)
      : session_(session), outputs_(std::move(outputs)), pages_(choice_for(session.variables())) {}

  InputPages& pages() { return pages_; }

  // Calls `visit` for each page that `source` gives. Throws if INPUT itself cannot be read.
  template <typename Source, typename Visit>
  void for_each(Source& source, const Visit& visit) {
    const bool is_streamed = session_.variables().flag("stream_filelist");
    for (bool more = true; more;) {
      more = is_streamed && add_next_line();
      if (!is_streamed) add_input(session_.arguments().input.value_or(""));
      while (const std::optional<InputPage> page = source.next()) {
        announce(*page);
        visit(*page);
      }
    }
  }

 private:
  static PageChoice choice_for(const Variables& variables) {
    const int only = variables.number("tessedit_page_number", -1, INT_MAX);
    return {
        .is_wanted = [only](const InputPage& p) { return only < 0 || p.number == size_t(only); },
        .max_pages = variables.amount("recto_max_pages", 1)};
  }

  void add_input(const std::string& input) {
    const std::string path = input == "stdin" ? "-" : input;
    std::optional<std::string> bytes;  // Of a stream, which can be read only once.
    if (path == "-" || !file_id(path)) bytes = read_input(path);
    try {
      add(input,
          bytes ? Image::from_memory(bytes->data(), bytes->size(), input) : Image::open(input));
    } catch (const Error& error) {
      if (error.status() != RECTO_ERR_BAD_IMAGE) throw;
      const auto paths = as_list(bytes ? *bytes : read_input(path), input);
      if (!paths) throw;
      for (const std::string& listed : *paths) add(listed);
    }
  }

  // Of a list on standard input. Returns whether more may follow.
  bool add_next_line() {
    std::string line;
    int c = 0;
    while ((c = std::getchar()) != '\n' && c != EOF) line += char(c);
    check_interruption();
    for (const std::string& path : listed_paths(line, "standard input")) add(path);
    return c != EOF;
  }

  void add(const std::string& path, const std::optional<Image>& image = {}) {
    for (const Target& output : outputs_) {
      if (!file_id(path) || file_id(path) != file_id(output.path)) continue;
      throw UsageError("Error, " + path + ": this input would be overwritten; change OUTBASE");
    }
    is_list_ = !image;
    pages_.add(is_list_ && path == "-" ? "./-" : path, image);
  }

  // In Tesseract's words, and by its two ways of counting.
  void announce(const InputPage& page) const {
    if (page.error) return;
    if (is_list_) return session_.log("Page " + std::to_string(page.number) + " : " + page.file);
    if (page.image->page_count() > 1) session_.log("Page " + std::to_string(page.number + 1));
  }

  const Session& session_;
  std::vector<Target> outputs_;
  InputPages pages_;
  bool is_list_ = false;
};

void read_text(Session& session) {
  const std::vector<Target> targets = session.targets();
  const Engine engine = session.load_engine(session.arguments().languages.value_or("eng"));
  for (const std::string& warning : engine.warnings()) session.log("Warning: " + warning);
  if (session.variables().number("tessedit_ocr_engine_mode", 0, 3) == 0) {
    session.log("Warning: Recto has no legacy engine, and reads with the neural network.");
  }
  for (const Target& target : targets) session.check_replaceable(target.path);
  const WriterOptions options = session.writer_options();
  Document document(targets, options, Document::Sync::no);
  Input input(session, targets);
  PageReader reader(input.pages(), engine, session.read_options());
  input.for_each(reader, [&](const InputPage& page) {
    if (page.error) {
      session.fail(*page.error);
      return document.skip(1);
    }
    for (const Warning& warning : page.result->warnings()) {
      const std::string line = "Warning: " + page.name() + ": " + std::string(warning.message);
      // Clients throw the text away after a failure, so damage is a warning, which debug_file
      // cannot hide.
      warning.kind == RECTO_WARNING_DAMAGED_IMAGE ? write_line(STDERR_FILENO, line)
                                                  : session.log(line);
    }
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

// Calls report(survey, page number) for each page, and goes on after one that fails. For `-l osd`,
// the models of the other scripts are loaded only once a page needs them.
template <typename Report>
void survey_pages(Session& session, recto_survey_depth depth, const std::vector<Target>& outputs,
                  const Report& report) {
  constexpr double enough_confidence = 20;
  std::vector<std::string> languages{session.arguments().languages.value_or("osd")};
  if (languages[0] == "osd") languages = survey_languages(session.folder_options());
  const Engine first = session.load_engine(languages.empty() ? "eng" : languages[0]);
  std::optional<Engine> all;
  const ReadOptions options = session.read_options();
  Input input(session, outputs);
  input.for_each(input.pages(), [&](const InputPage& page) {
    if (page.error) return session.fail(*page.error);
    try {
      Survey survey = first.survey(*page.image, page.index, depth, options);
      if (depth == RECTO_SURVEY_ORIENTATION && languages.size() > 1 &&
          survey.rotation_confidence() < enough_confidence) {
        if (!all) all = session.load_engine(joined(languages, "+"));
        survey = all->survey(*page.image, page.index, depth, options);
      }
      report(survey, page.number);
    } catch (const Error& error) {
      session.fail(error);
    }
  });
}

// pytesseract fails on any line but these. Clients such as docling turn the page whatever the
// confidence, so with too little evidence it is reported as upright.
std::string orientation_report(const Survey& survey, size_t number) {
  constexpr double least_confidence = 2;
  const bool is_known = survey.rotation_confidence() >= least_confidence;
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
