// recto-tesseract: Tesseract's command line on Recto's engine.
#include <unistd.h>

#include "cli/common/program.hpp"
#include "cli/common/text.hpp"
#include "cli/tesseract/modes.hpp"

namespace recto::cli {
namespace {

using Action = Arguments::Action;

// Clients accept no other shape: the first line is Tesseract's alone, and the rest are indented.
std::string version_text() {
  std::string text = "tesseract ";
  text.append(tesseract_version).append("\n recto ").append(version());
  return text.append("\n Found ").append(isa_in_use()).append("\n");
}

std::string language_list(const Session& session) {
  const std::vector<std::string> languages = session.available_languages();
  const std::string& folder = session.data_folder();
  return "List of available languages in \"" + folder + (folder.ends_with('/') ? "" : "/") +
         "\" (" + std::to_string(languages.size()) + "):\n" + joined(languages, "\n") + '\n';
}

std::string information(const Session& session) {
  switch (session.arguments().action) {
    case Action::version:
      return version_text();
    case Action::list_languages:
      return language_list(session);
    case Action::print_parameters:
      return session.variables().table();
    case Action::print_fonts:
      return "Tesseract fonts table:\n";  // Only the legacy engine knows fonts.
    default:
      return help_text(session.arguments().action);
  }
}

int run(int argc, char** argv, const Cancel& interruption) {
  try {
    Session session(parse_arguments(argc, argv), interruption);
    const bool is_reading = session.arguments().action == Action::read;
    if (is_reading && session.arguments().output_base) return run_page_mode(session);
    print(information(session));
    return is_reading ? 1 : 0;
  } catch (const UsageError& error) {
    write_line(STDERR_FILENO, error.what());
  } catch (const std::exception& error) {
    write_line(STDERR_FILENO, std::string("Error, ") + error.what());
  }
  return 1;
}

}  // namespace
}  // namespace recto::cli

int main(int argc, char** argv) {
  return recto::cli::run_program("recto-tesseract", recto::cli::run, argc, argv);
}
