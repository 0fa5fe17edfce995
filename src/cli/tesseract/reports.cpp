#include "cli/tesseract/reports.hpp"

#include <numbers>
#include <optional>

#include "cli/common/output_file.hpp"
#include "cli/common/text.hpp"
#include "cli/tesseract/inputs.hpp"

namespace recto::cli {
namespace {

// For `-l osd`, loads the models of the other scripts only once a page needs them.
class OrientationDetector {
 public:
  explicit OrientationDetector(const Session& session)
      : session_(session), options_(session.read_options()) {
    std::string first = session.arguments().languages.value_or("osd");
    if (first == "osd") {
      const std::vector<std::string> chosen = survey_languages(session.folder_options());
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
    constexpr double enough_confidence = 20;
    Survey survey = first_->survey(page.image, page.index, RECTO_SURVEY_ORIENTATION, options_);
    if (survey.rotation_confidence() >= enough_confidence || all_languages_.empty()) return survey;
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
  OrientationDetector detector(session);
  const std::string path = session.output_path(".osd");
  OutputFile file(path);
  bool any_reported = false;
  for_each_readable_page(session, {path}, [&](const NumberedPage& page) {
    file.write(orientation_report(detector.orientation(page), page.number));
    any_reported = true;
  });
  if (any_reported) file.commit();
  return session.exit_status();
}

int report_skew(Session& session) {
  constexpr int unreadable = 2;
  const OrientationDetector detector(session);
  bool any_reported = false;
  try {
    for_each_readable_page(session, {}, [&](const NumberedPage& page) {
      const Survey survey = detector.skew(page);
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
