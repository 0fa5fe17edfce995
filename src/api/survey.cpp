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

PageOrientation survey_of(const EngineCore& engine, const Image& image, int index, bool orientation,
                          const Deadline& deadline) {
  try {
    const Raster raster = image.decode(index, engine.kernels(), engine.limits(), deadline);
    return detect_orientation(engine, raster, deadline, orientation);
  } catch (const Error& error) {
    throw on_page(error, image, index);
  }
}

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
    PageOrientation found =
        survey_of(reader, source, checked_page(source, index), choose(depth, {false, true}),
                  options != nullptr ? options->deadline() : Deadline());
    const bool was_read = found.confidence > 0 || found.script_confidence > 0;
    std::string language = was_read ? reader.language(found.language).name : "";
    return new recto_survey{std::move(found), std::move(language)};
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
  return or_empty(survey).language.empty() ? nullptr : survey->language.c_str();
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
