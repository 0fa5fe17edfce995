// recto: reads the text in images.
#include "cli/common/console.hpp"
#include "cli/common/interruption.hpp"
#include "cli/common/limits.hpp"
#include "cli/recto/batch.hpp"
#include "cli/recto/devices.hpp"
#include "cli/recto/plan.hpp"
#include "cli/recto/report.hpp"
#include "cli/recto/settings.hpp"

namespace recto::cli {
namespace {

template <typename Items>
std::string as_lines(const Items& items) {
  std::string text;
  for (const auto& item : items) text += std::string(item) + '\n';
  return text;
}

std::string format_table() {
  std::string text;
  for (const Format& format : formats()) {
    std::string line(format.name);
    line.resize(12, ' ');
    line += format.extension;
    line.resize(28, ' ');
    text += line + std::string(format.description) + '\n';
  }
  return text;
}

std::string information(const Settings& settings) {
  switch (settings.action) {
    case Action::version:
      return "recto " + std::string(version()) + "\nkernels: " + std::string(isa_in_use()) + '\n' +
             device_summary();
    case Action::list_devices:
      return device_table();
    case Action::list_isas:
      return as_lines(isas());
    case Action::list_formats:
      return format_table();
    case Action::list_languages: {
      std::vector<std::string> languages = installed_languages(settings.engine);
      std::erase(languages, "osd");  // It has no network.
      return as_lines(languages);
    }
    default:
      return help_text();
  }
}

int run(int argc, char** argv, const Cancel& interruption) {
  try {
    Settings settings = parse_settings(argc, argv);
    settings.read.cancel(interruption);
    if (settings.action == Action::read) return run_batch(make_plan(settings), settings) ? 0 : 1;
    if (settings.action == Action::profile_devices) return print_profile(settings.engine) ? 0 : 1;
    print(information(settings));
    return 0;
  } catch (const UsageError& error) {
    print_message(error.what());
    return 2;
  } catch (const Error& error) {
    print_message(message_of(error, &LimitName::option));
    return 1;
  } catch (const std::bad_alloc&) {
    print_message("out of memory; use fewer threads or a smaller input");
    return 1;
  } catch (const std::exception& error) {
    print_message(error.what());
    return 1;
  }
}

}  // namespace
}  // namespace recto::cli

int main(int argc, char** argv) {
  return recto::cli::run_interruptibly(recto::cli::run, argc, argv);
}
