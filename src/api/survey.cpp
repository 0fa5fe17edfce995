#include "engine/detect_orientation.hpp"

#include "api/boundary.hpp"
#include "api/objects.hpp"

using namespace recto;
using namespace recto::api;

struct recto_survey {
  PageOrientation found;
  std::string language;  // Empty if none read the page.
};

namespace {

const recto_survey& or_empty(const recto_survey* survey) {
  static const recto_survey empty;
  return survey != nullptr ? *survey : empty;
}

}  // namespace

recto_status recto_survey_page(const recto_engine* engine, const recto_image* image, size_t index,
                               recto_survey_depth depth, const recto_read_options* options,
                               recto_survey** survey, recto_error** error) {
  return create(survey, error, [&] {
    const EngineCore& reader = *required(engine).shared;
    const Image& source = required(image).image;
    const int page = checked_page(source, index);
    const bool with_orientation = choose(depth, {false, true});
    const Deadline deadline = options != nullptr ? options->deadline() : Deadline();
    try {
      const Raster raster = source.decode(page, reader.kernels(), reader.limits(), deadline);
      const PageOrientation found = detect_orientation(reader, raster, deadline, with_orientation);
      const bool was_read = found.confidence > 0 || found.script_confidence > 0;
      return new recto_survey{found, was_read ? found.language : ""};
    } catch (const Error& failure) {
      throw on_page(failure, source, page);
    }
  });
}

void recto_survey_free(recto_survey* survey) { delete survey; }

size_t recto_survey_line_count(const recto_survey* survey) {
  return size_t(or_empty(survey).found.lines);
}

double recto_survey_skew(const recto_survey* survey) {
  return or_empty(survey).found.skew_millidegrees / 1000.0;
}

int recto_survey_rotation(const recto_survey* survey) {
  return or_empty(survey).found.quarter_turns * 90;
}

const char* recto_survey_language(const recto_survey* survey) {
  return unless_empty(or_empty(survey).language);
}

const char* recto_survey_script(const recto_survey* survey) {
  return or_empty(survey).language.empty() ? nullptr : survey->found.script.c_str();
}

double recto_survey_rotation_confidence(const recto_survey* survey) {
  return or_empty(survey).found.confidence / 1000.0;
}

double recto_survey_script_confidence(const recto_survey* survey) {
  return or_empty(survey).found.script_confidence / 1000.0;
}
