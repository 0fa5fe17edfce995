// recto-tesseract: Tesseract's command line on Recto's engine.
#include <unistd.h>

#include <algorithm>

#include "cli/common/console.hpp"
#include "cli/common/interruption.hpp"
#include "cli/tesseract/recognise.hpp"
#include "cli/tesseract/reports.hpp"
#include "cli/tesseract/session.hpp"

namespace recto::cli {
namespace {

using Action = Arguments::Action;

// Clients accept no other shape: the first line is Tesseract's alone, and the rest are indented.
std::string version_text() {
  return "tesseract 5.5.0\n recto " + std::string(version()) + "\n Found " +
         std::string(isa_in_use()) + '\n';
}

std::string language_list(const Session& session) {
  std::vector<std::string> languages = installed_languages(session.folder_options());
  // Clients offer orientation only if they see it. Recto needs no such file.
  const auto place = std::ranges::lower_bound(languages, "osd");
  if (place == languages.end() || *place != "osd") languages.insert(place, "osd");
  const std::string& folder = session.data_folder();
  std::string text = "List of available languages in \"" + folder +
                     (folder.ends_with('/') ? "" : "/") + "\" (" +
                     std::to_string(languages.size()) + "):\n";
  for (const std::string& language : languages) text += language + '\n';
  return text;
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

int run_session(Session& session) {
  const Arguments& arguments = session.arguments();
  if (arguments.action != Action::read || !arguments.output_base) {
    print(information(session));
    return arguments.action == Action::read ? 1 : 0;
  }
  try {
    if (session.page_mode() == skew_mode) return report_skew(session);
    if (session.page_mode() == orientation_mode) return report_orientation(session);
    recognise(session);
  } catch (const Error& error) {
    session.fail(error);
  }
  return session.exit_status();
}

int run(int argc, char** argv, const Cancel& interruption) {
  try {
    Session session(parse_arguments(argc, argv), interruption);
    return run_session(session);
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
  return recto::cli::run_interruptibly(recto::cli::run, argc, argv);
}
