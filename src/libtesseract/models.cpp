#include "libtesseract/models.hpp"

#include <unistd.h>

#include <cstdlib>
#include <filesystem>

#include "cli/common/output_file.hpp"
#include "cli/common/program.hpp"

namespace recto::libtesseract {
namespace {

// Recto takes models only from files, and needs none once it is loaded.
Engine load_from_memory(const cli::Settings& settings, const ModelChoice& choice) {
  namespace fs = std::filesystem;
  std::string folder = fs::temp_directory_path() / "recto-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) cli::throw_system_error(folder, "write");
  const auto remove = [](const std::string* path) {
    std::error_code ignored;
    fs::remove_all(*path, ignored);
  };
  const std::unique_ptr<const std::string, decltype(remove)> remover(&folder, remove);
  std::string_view languages = choice.languages;
  const std::string path =
      folder + '/' + cli::last_name(std::string(take_until(languages, '+'))) + ".traineddata";
  cli::OutputFile file(path);
  file.write(choice.bytes);
  file.commit();
  return settings.load_engine(languages.empty() ? path : path + '+' + std::string(languages));
}

}  // namespace

const Engine& Models::engine() {
  std::optional<Engine>& engine = loaded().engine;
  if (engine) return *engine;
  engine = choice_.bytes.empty() ? settings_.load_engine(only_surveys() ? "eng" : choice_.languages)
                                 : load_from_memory(settings_, choice_);
  for (const std::string& warning : engine->warnings()) settings_.log("Warning: " + warning);
  return *engine;
}

cli::Surveyor& Models::surveyor() {
  std::optional<cli::Surveyor>& surveyor = loaded().surveyor;
  return surveyor ? *surveyor : surveyor.emplace(settings_, "osd");
}

// Servers initialise a handle and then fork. The engines' threads are not in the child, which can
// neither use them nor wait for their end.
void Models::unload() noexcept {
  if (loaded_ && loaded_->process != getpid()) static_cast<void>(loaded_.release());
  loaded_.reset();
}

Models::Loaded& Models::loaded() {
  if (loaded_ && loaded_->process != getpid()) unload();
  if (!loaded_) loaded_ = std::make_unique<Loaded>(Loaded{getpid()});
  return *loaded_;
}

}  // namespace recto::libtesseract
