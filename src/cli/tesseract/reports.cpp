#include "cli/tesseract/reports.hpp"

#include <unistd.h>

#include <numbers>
#include <optional>

#include "cli/common/console.hpp"
#include "cli/common/output_file.hpp"
#include "cli/common/text.hpp"
#include "cli/tesseract/inputs.hpp"
#include "cli/tesseract/scripts.hpp"

namespace recto::cli {
namespace {

// For `-l osd`, loads the models of the other scripts only once a page needs them.
class Surveyor {
 public:
  explicit Surveyor(const Session& session) : session_(session), options_(session.read_options()) {
    std::string first = session.arguments().languages.value_or("osd");
    if (first == "osd") {
      const std::vector<std::string> chosen =
          one_language_per_script(session.installed_languages());
      first = chosen.empty() ? "eng" : chosen.front();
      if (chosen.size() > 1) {
        for (const std::string& language : chosen) all_languages_ += language + '+';
      }
    }
    first_ = session.load_engine(first);
  }

  Survey skew(const NumberedPage& page) const {
    return first_->survey(page.image, page.index, RECTO_SURVEY_SKEW, options_);
  }

  Survey orientation(const NumberedPage& page) {
    constexpr double beyond_doubt = 20;
    Survey survey = first_->survey(page.image, page.index, RECTO_SURVEY_ORIENTATION, options_);
    if (survey.rotation_confidence() >= beyond_doubt || all_languages_.empty()) return survey;
    if (!all_) all_ = session_.load_engine(all_languages_);
    return all_->survey(page.image, page.index, RECTO_SURVEY_ORIENTATION, options_);
  }

 private:
  const Session& session_;
  ReadOptions options_;
  std::string all_languages_;
  std::optional<Engine> first_;
  std::optional<Engine> all_;
};

// pytesseract fails on any line but these.
std::string orientation_report(const Survey& survey, size_t number) {
  return "Page number: " + std::to_string(number) +
         "\nOrientation in degrees: " + std::to_string((360 - survey.rotation()) % 360) +
         "\nRotate: " + std::to_string(survey.rotation()) +
         "\nOrientation confidence: " + fixed(survey.rotation_confidence(), 2) +
         "\nScript: " + std::string(survey.script().empty() ? "Unknown" : survey.script()) +
         "\nScript confidence: " + fixed(survey.script_confidence(), 2) + '\n';
}

// Calls `report` for each page, and goes on after one that fails.
void for_each_readable_page(Session& session, const std::vector<std::string>& outputs,
                            const std::function<void(const NumberedPage&)>& report) {
  const auto on_error = [&](const Error& error) { session.fail(error); };
  const auto on_page = [&](const NumberedPage& page) {
    if (!page.notice.empty()) session.log(page.notice);
    try {
      report(page);
    } catch (const Error& error) {
      session.fail(error);
    }
  };
  for_each_page(session, outputs, {on_page, on_error, [] {}});
}

}  // namespace

int report_orientation(Session& session) {
  Surveyor surveyor(session);
  const std::string path = session.output_path(".osd");
  OutputFile file(path);
  bool any_reported = false;
  bool any_blank = false;
  for_each_readable_page(session, {path}, [&](const NumberedPage& page) {
    const Survey survey = surveyor.orientation(page);
    if (survey.line_count() > 0 || survey.rotation_confidence() > 0) {
      file.write(orientation_report(survey, page.number));
      any_reported = true;
    } else {
      // The one failure that OCRmyPDF forgives.
      write_line(STDERR_FILENO, "Too few characters. Skipping this page");
      any_blank = true;
    }
  });
  if (any_reported) file.commit();
  return any_blank ? 1 : session.exit_status();
}

int report_skew(Session& session) {
  constexpr int unreadable = 2;
  const Surveyor surveyor(session);
  bool any_reported = false;
  try {
    for_each_readable_page(session, {}, [&](const NumberedPage& page) {
      const Survey survey = surveyor.skew(page);
      if (survey.line_count() == 0) return;
      for (const char* line : {"Orientation: 0", "WritingDirection: 0", "TextlineOrder: 2"}) {
        session.log(line);
      }
      session.log("Deskew angle: " + fixed(survey.skew() * std::numbers::pi / 180, 4));
      any_reported = true;
    });
  } catch (const Error& error) {
    session.fail(error);
  }
  if (session.exit_status() != 0) return unreadable;
  return any_reported ? 0 : 1;  // OCRmyPDF takes failure without a word for a blank page.
}

}  // namespace recto::cli
