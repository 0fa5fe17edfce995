// The functions that make a handle ready: its languages, its variables and its image.
#include <locale>
#include <sstream>

#include "cli/common/output_file.hpp"
#include "libtesseract/handle.hpp"

using namespace recto;
using namespace recto::libtesseract;

namespace {

constexpr int legacy_engine_mode = 0;
constexpr int default_engine_mode = 3;

// Recto keeps every variable as text, so one has each type that its text can be read as.
template <typename Number>
int get_number(TessBaseAPI* api, const char* name, Number* value) {
  return guarded(api, [&] {
    std::istringstream text(api->settings.variables().text(or_empty(name)));
    text.imbue(std::locale::classic());
    Number number{};
    if (!(text >> number) || !text.eof()) return false;
    store(value, number);
    return true;
  });
}

// The last image is dropped also on failure, so that its text is not taken for that of the new one.
// It is dropped afterwards, since the new one may be a Pix that the handle has lent.
template <typename Make>
void set_image(TessBaseAPI* api, const Make& make) {
  std::optional<Subject> next = guarded(api, [&] { return std::optional(make()); });
  TessBaseAPIClear(api);
  if (next) api->current = std::move(next);
}

}  // namespace

const char* TessVersion() { return cli::tesseract_version; }

void TessDeleteText(const char* text) { std::free(const_cast<char*>(text)); }

void TessDeleteTextArray(char** texts) {
  for (char** text = texts; text != nullptr && *text != nullptr; ++text) std::free(*text);
  std::free(texts);
}

void TessDeleteIntArray(const int* numbers) { std::free(const_cast<int*>(numbers)); }

TessBaseAPI* TessBaseAPICreate() {
  return guarded([] { return new TessBaseAPI; });
}

// It may be a renderer.
void TessBaseAPIDelete(TessBaseAPI* api) { delete reinterpret_cast<Deletable*>(api); }

int TessBaseAPIInit1(TessBaseAPI* api, const char* folder, const char* languages, int engine_mode,
                     char** configs, int config_count) {
  return TessBaseAPIInit4(api, folder, languages, engine_mode, configs, config_count, nullptr,
                          nullptr, 0, 0);
}

int TessBaseAPIInit2(TessBaseAPI* api, const char* folder, const char* languages, int engine_mode) {
  return TessBaseAPIInit1(api, folder, languages, engine_mode, nullptr, 0);
}

int TessBaseAPIInit3(TessBaseAPI* api, const char* folder, const char* languages) {
  return TessBaseAPIInit2(api, folder, languages, default_engine_mode);
}

int TessBaseAPIInit4(TessBaseAPI* api, const char* folder, const char* languages, int engine_mode,
                     char** configs, int config_count, char** names, char** values, size_t count,
                     int without_debugging) {
  return TessBaseAPIInit5(api, folder, 0, languages, engine_mode, configs, config_count, names,
                          values, count, without_debugging);
}

int TessBaseAPIInit5(TessBaseAPI* api, const char* model, int size, const char* languages,
                     int engine_mode, char** configs, int config_count, char** names, char** values,
                     size_t count, int /*without_debugging*/) {
  const bool is_ready = guarded(api, [&] {
    api->choose(size > 0 && model != nullptr
                    ? ModelChoice{"", or_empty(languages), std::string(model, size_t(size))}
                    : ModelChoice{or_empty(model), or_empty(languages)});
    api->set_variable("tessedit_ocr_engine_mode", std::to_string(engine_mode));
    for (int i = 0; i < config_count; ++i) api->apply_config(or_empty(configs[i]));
    for (size_t i = 0; i < count; ++i) {
      if (api->set_variable(or_empty(names[i]), or_empty(values[i]))) continue;
      api->settings.log("Warning: The parameter '" + or_empty(names[i]) + "' was not found.");
    }
    api->settings.warn_of_missing_folder();
    if (engine_mode == legacy_engine_mode && !api->models().only_surveys()) {
      api->settings.log("Warning: Recto has no legacy engine, and reads with the neural network.");
    }
    if (!api->models().only_surveys()) api->models().engine();
    return true;
  });
  if (!is_ready && api != nullptr) api->chosen.reset();
  return is_ready ? 0 : -1;
}

// Recto finds the layout by reading, so this too needs a model.
void TessBaseAPIInitForAnalysePage(TessBaseAPI* api) {
  guarded(api, [&] {
    if (!api->chosen) api->chosen.emplace(api->settings, ModelChoice{"", "eng"});
  });
}

void TessBaseAPIClear(TessBaseAPI* api) {
  guarded(api, [&] {
    api->current.reset();
    api->input_image.reset();
  });
}

void TessBaseAPIEnd(TessBaseAPI* api) {
  guarded(api, [&] { api->end(); });
}

const char* TessBaseAPIGetDatapath(TessBaseAPI* api) {
  return guarded(api, [&] {
    const std::string& folder = api->settings.data_folder();
    const std::string path = folder.ends_with('/') ? folder : folder + '/';
    if (api->data_path != path) api->data_path = path;  // The client may still hold the last one.
    return api->data_path.c_str();
  });
}

const char* TessBaseAPIGetInitLanguagesAsString(TessBaseAPI* api) {
  return guarded(api, [&] { return api->chosen ? api->chosen->choice().languages.c_str() : ""; });
}

char** TessBaseAPIGetLoadedLanguagesAsVector(TessBaseAPI* api) {
  return guarded(api, [&] {
    if (!api->chosen) return c_texts({});
    return api->chosen->only_surveys() ? c_texts({"osd"})
                                       : c_texts(api->chosen->engine().languages());
  });
}

char** TessBaseAPIGetAvailableLanguagesAsVector(TessBaseAPI* api) {
  return guarded(api, [&] { return c_texts(api->settings.available_languages()); });
}

int TessBaseAPISetVariable(TessBaseAPI* api, const char* name, const char* value) {
  return guarded(api, [&] { return api->set_variable(or_empty(name), or_empty(value)); });
}

int TessBaseAPISetDebugVariable(TessBaseAPI* api, const char* name, const char* value) {
  return TessBaseAPISetVariable(api, name, value);
}

int TessBaseAPIGetIntVariable(TessBaseAPI* api, const char* name, int* value) {
  return get_number(api, name, value);
}

int TessBaseAPIGetBoolVariable(TessBaseAPI* api, const char* name, int* value) {
  return guarded(api, [&] {
    const cli::Variables& variables = api->settings.variables();
    if (variables.text(or_empty(name)).find_first_of("01TtFfYyNn") != 0) return false;
    store(value, variables.flag(name));
    return true;
  });
}

int TessBaseAPIGetDoubleVariable(TessBaseAPI* api, const char* name, double* value) {
  return get_number(api, name, value);
}

const char* TessBaseAPIGetStringVariable(TessBaseAPI* api, const char* name) {
  return guarded(api, [&] { return api->settings.variables().find(or_empty(name)); });
}

void TessBaseAPIPrintVariables(TessBaseAPI* api, FILE* stream) {
  guarded(api, [&] { std::fputs(api->settings.variables().table().c_str(), stream); });
}

int TessBaseAPIPrintVariablesToFile(TessBaseAPI* api, const char* path) {
  return guarded(api, [&] {
    cli::OutputFile file(or_empty(path));
    file.write(api->settings.variables().table());
    file.commit();
    return true;
  });
}

void TessBaseAPIReadConfigFile(TessBaseAPI* api, const char* name) {
  guarded(api, [&] { api->apply_config(or_empty(name)); });
}

void TessBaseAPISetPageSegMode(TessBaseAPI* api, int mode) {
  guarded(api, [&] { api->set_variable("tessedit_pageseg_mode", std::to_string(mode)); });
}

int TessBaseAPIGetPageSegMode(TessBaseAPI* api) {
  int mode = 0;
  get_number(api, "tessedit_pageseg_mode", &mode);
  return mode;
}

int TessBaseAPIOem(TessBaseAPI* api) {
  int mode = default_engine_mode;
  get_number(api, "tessedit_ocr_engine_mode", &mode);
  return mode;
}

void TessBaseAPISetImage(TessBaseAPI* api, const unsigned char* pixels, int width, int height,
                         int pixel_bytes, int stride) {
  set_image(api, [&] {
    return Subject{ClientImage::from_pixels(pixels, width, height, pixel_bytes, stride)};
  });
}

void TessBaseAPISetImage2(TessBaseAPI* api, PIX* pix) {
  set_image(api, [&] {
    Subject subject{ClientImage::from_pix(pix)};
    if (pixGetXRes(pix) > 0 && pixGetYRes(pix) > 0) {
      subject.resolution = {pixGetXRes(pix), pixGetYRes(pix)};
    }
    return subject;
  });
}

void TessBaseAPISetInputImage(TessBaseAPI* api, PIX* pix) {
  guarded(api, [&] { api->input_image.reset(pix); });
}

PIX* TessBaseAPIGetInputImage(TessBaseAPI* api) {
  return guarded(api, [&] {
    return api->input_image || !api->current ? api->input_image.get() : api->current->source.pix();
  });
}

void TessBaseAPISetInputName(TessBaseAPI* api, const char* name) {
  guarded(api, [&] {
    api->input_name = or_empty(name);
    if (api->current) api->current->is_outdated = true;
  });
}

const char* TessBaseAPIGetInputName(TessBaseAPI* api) {
  return guarded(api, [&] { return api->input_name ? api->input_name->c_str() : nullptr; });
}

void TessBaseAPISetSourceResolution(TessBaseAPI* api, int pixels_per_inch) {
  guarded(api, [&] {
    api->subject().resolution = {std::max(pixels_per_inch, 0), std::max(pixels_per_inch, 0)};
    api->subject().is_outdated = true;
  });
}

int TessBaseAPIGetSourceYResolution(TessBaseAPI* api) {
  return guarded(api, [&] { return api->current ? api->current->resolution.y : 0; });
}

void TessBaseAPISetRectangle(TessBaseAPI* api, int left, int top, int width, int height) {
  const auto end = [](int64_t start, int size) {
    return int32_t(std::clamp<int64_t>(start + size, 0, INT32_MAX));
  };
  guarded(api, [&] {
    api->subject().region = {std::max(left, 0), std::max(top, 0), end(left, width),
                             end(top, height)};
    api->subject().result.reset();
  });
}
