#include "libtesseract/handle.hpp"

#include "cli/tesseract/configs.hpp"

namespace recto::libtesseract {

void Handle::choose(ModelChoice choice) {
  if (choice.languages.empty()) choice.languages = "eng";
  if (current) current->result.reset();
  if (chosen && chosen->choice() == choice) return;
  chosen.reset();
  settings = cli::Settings(choice.folder);
  chosen.emplace(settings, std::move(choice));
}

void Handle::end() {
  chosen.reset();
  current.reset();
  input_name.reset();
  input_image.reset();
  settings = cli::Settings("");
}

bool Handle::set_variable(const std::string& name, const std::string& value) {
  // FFmpeg and pyocr set variables to what they are, which must not cost a new engine.
  const char* const old = settings.variables().find(name);
  if (old != nullptr && old == value) return true;
  if (!settings.variables().set(name, value)) return false;
  if (name == "debug_file") settings.open_log();
  if (chosen && cli::Settings::is_engine_variable(name)) chosen->unload();
  if (current) current->is_outdated = true;
  return true;
}

void Handle::apply_config(const std::string& name) {
  const std::string old_log = settings.variables().text("debug_file");
  std::vector<std::string> complaints;
  cli::apply_config(name, settings.data_folder(), settings.variables(), complaints);
  if (chosen) chosen->unload();
  if (current) current->is_outdated = true;
  if (settings.variables().text("debug_file") != old_log) settings.open_log();
  for (const std::string& complaint : complaints) settings.log(complaint);
}

Models& Handle::models() {
  if (!chosen) throw cli::UsageError("Error, no language is loaded; call Init first");
  return *chosen;
}

Subject& Handle::subject() {
  if (!current) throw cli::UsageError("Error, there is no image; call SetImage first");
  return *current;
}

ReadOptions Handle::read_options(int milliseconds) const {
  const int mode = settings.variables().number("tessedit_pageseg_mode", 0, cli::last_mode);
  ReadOptions options = settings.read_options_for(mode, input_name.value_or(""));
  if (milliseconds > 0) options.timeout(std::chrono::milliseconds(milliseconds));
  return options;
}

void Handle::read(ReadOptions options) {
  const Engine& engine = models().engine();
  Subject& page = subject();
  page.result.reset();
  const std::string name = input_name.value_or("image");
  const Image image = page.source.image().relabelled(name, page.resolution, 1);
  if (page.region) options.region(page.region);
  page.result =
      std::make_shared<Result>(image, engine.read(image, page.index, options), page.region);
  page.is_outdated = false;
  settings.log_warnings(page.result->page, name);
}

const std::shared_ptr<Result>& Handle::result() {
  if (!subject().result || subject().is_outdated) read(read_options());
  return subject().result;
}

}  // namespace recto::libtesseract
