// Finds how pages lie, in place of Tesseract's model "osd".
#pragma once

#include <recto/recto.hpp>

#include <optional>
#include <string>
#include <vector>

#include "cli/common/text.hpp"
#include "cli/tesseract/settings.hpp"

namespace recto::cli {

// Whether there was enough text to tell which way is up.
inline bool knows_rotation(const Survey& survey) { return survey.rotation_confidence() >= 2; }

// The language "osd" stands for one model of each script. All but the first are loaded only once a
// page needs them.
class Surveyor {
 public:
  Surveyor(const Settings& settings, const std::string& languages)
      : settings_(settings),
        languages_(languages == "osd" ? survey_languages(settings.folder_options())
                                      : std::vector{languages}),
        first_(settings.load_engine(languages_.empty() ? "eng" : languages_[0])) {}

  Survey survey(const Image& image, size_t index, recto_survey_depth depth,
                const ReadOptions& options) {
    constexpr double enough_confidence = 20;
    Survey survey = first_.survey(image, index, depth, options);
    if (depth != RECTO_SURVEY_ORIENTATION || languages_.size() < 2 ||
        survey.rotation_confidence() >= enough_confidence) {
      return survey;
    }
    if (!all_) all_ = settings_.load_engine(joined(languages_, "+"));
    return all_->survey(image, index, depth, options);
  }

 private:
  const Settings& settings_;
  std::vector<std::string> languages_;
  Engine first_;
  std::optional<Engine> all_;
};

}  // namespace recto::cli
