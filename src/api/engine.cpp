#include "api/boundary.hpp"
#include "api/objects.hpp"
#include "base/text.hpp"
#include "base/text_file.hpp"
#include "model/search.hpp"
#include "output/escape.hpp"

using namespace recto;
using namespace recto::api;

struct recto_names {
  std::vector<std::string> items;
};

namespace {

ModelFolders folders_for(const recto_engine_options* options) {
  return model_folders(options != nullptr ? options->model_folder : "");
}

std::vector<std::string> warnings_of(const EngineCore& engine, const DecodeOptions& options) {
  std::vector<Decoder> decoders;
  for (size_t i = 0; i < engine.language_count(); ++i)
    decoders.push_back(engine.language(i).decoder);
  std::vector<std::string> messages;
  for (const ErrorParts& warning : Decoder::warnings(decoders, options)) {
    messages.push_back(on_one_line(describe(warning)));
  }
  return messages;
}

std::vector<std::string> languages_of(const EngineCore& engine) {
  std::vector<std::string> names;
  for (size_t i = 0; i < engine.language_count(); ++i) {
    const Language& language = engine.language(i);
    if (language.any_language || language.decoder.languages().empty()) {
      names.push_back(language.name);
    } else {
      for (const NgramModel* each : language.decoder.languages()) names.emplace_back(each->name());
    }
  }
  return names;
}

}  // namespace

recto_status recto_engine_new(const recto_engine_options* options, recto_engine** engine,
                              recto_error** error) {
  return create(engine, error, [&] {
    const recto_engine_options defaults;
    const recto_engine_options& chosen = options != nullptr ? *options : defaults;
    const auto core = std::make_shared<const EngineCore>(chosen);
    return new recto_engine{core, warnings_of(*core, chosen.decode), languages_of(*core)};
  });
}

void recto_engine_free(recto_engine* engine) { delete engine; }

size_t recto_engine_language_count(const recto_engine* engine) {
  return engine != nullptr ? engine->languages.size() : 0;
}

const char* recto_engine_language(const recto_engine* engine, size_t index) {
  if (index >= recto_engine_language_count(engine)) return nullptr;
  return engine->languages[index].c_str();
}

int recto_engine_threads(const recto_engine* engine) {
  return engine != nullptr ? engine->shared->pool().size() : 0;
}

int64_t recto_engine_limit(const recto_engine* engine, recto_limit limit) {
  const auto* const field = item_at(limit_fields, size_t(limit));
  return engine != nullptr && field != nullptr ? engine->shared->limits().**field : 0;
}

size_t recto_engine_warning_count(const recto_engine* engine) {
  return engine != nullptr ? engine->warnings.size() : 0;
}

const char* recto_engine_warning(const recto_engine* engine, size_t index) {
  return index < recto_engine_warning_count(engine) ? engine->warnings[index].c_str() : nullptr;
}

const char* recto_engine_device_warning(const recto_engine* engine) {
  const Accelerator* const accelerator =
      engine != nullptr ? engine->shared->accelerator() : nullptr;
  return accelerator != nullptr ? accelerator->warning() : nullptr;
}

size_t recto_names_count(const recto_names* names) {
  return names != nullptr ? names->items.size() : 0;
}

const char* recto_names_at(const recto_names* names, size_t index) {
  return index < recto_names_count(names) ? names->items[index].c_str() : nullptr;
}

void recto_names_free(recto_names* names) { delete names; }

recto_status recto_text_lines(const void* bytes, size_t size, const char* name, recto_names** lines,
                              recto_error** error) {
  return create(lines, error, [&] {
    require(bytes != nullptr || size == 0, "a required argument is NULL");
    const std::string text =
        decode_text({static_cast<const char*>(bytes), size}, required_text(name));
    std::vector<std::string> items;
    for (std::string_view rest = text; !rest.empty();) items.emplace_back(take_until(rest, '\n'));
    return new recto_names{std::move(items)};
  });
}

recto_status recto_installed_languages(const recto_engine_options* options, recto_names** languages,
                                       recto_error** error) {
  return create(languages, error,
                [&] { return new recto_names{installed_languages(folders_for(options))}; });
}

recto_status recto_survey_languages(const recto_engine_options* options, recto_names** languages,
                                    recto_error** error) {
  return create(languages, error, [&] {
    return new recto_names{one_language_per_script(installed_languages(folders_for(options)))};
  });
}

recto_status recto_model_folders(const recto_engine_options* options, recto_names** folders,
                                 recto_error** error) {
  return create(folders, error, [&] { return new recto_names{folders_for(options).all()}; });
}
