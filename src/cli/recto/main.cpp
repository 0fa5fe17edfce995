// recto: reads the text in images. The options that only print something are carried out here.
#include <algorithm>
#include <array>

#include "cli/common/limits.hpp"
#include "cli/common/program.hpp"
#include "cli/common/text.hpp"
#include "cli/recto/batch.hpp"

namespace recto::cli {
namespace {

constexpr size_t columns = 5;
using Row = std::array<std::string, columns>;

std::string aligned(const std::vector<Row>& rows) {
  std::array<size_t, columns> widths{};
  for (const Row& row : rows) {
    for (size_t n = 0; n < columns; ++n) widths[n] = std::max(widths[n], row[n].size());
  }
  std::string text;
  for (const Row& row : rows) {
    for (size_t n = 0; n < columns; ++n) {
      text += row[n] + std::string(widths[n] + 2 - row[n].size(), ' ');
    }
    text.erase(text.find_last_not_of(' ') + 1) += '\n';
  }
  return text;
}

std::string milliseconds(double seconds) { return right_aligned(fixed(seconds * 1000, 2), 10); }

const char* verdict_text(recto_verdict verdict) {
  if (verdict == RECTO_VERDICT_WRONG) return "WRONG";
  return verdict == RECTO_VERDICT_FASTER ? "correct, faster" : "correct, slower";
}

// Returns whether no device failed or was wrong.
bool print_profile(const EngineOptions& options) {
  const Profile profile(options);
  if (profile.rows().empty()) {
    print("There is no device but the CPU.\n");
    return true;
  }
  bool all_correct = true;
  std::vector<Row> rows{{"device", "stage", " 1 core/ms", " device/ms", "result"}};
  for (const Profile::Row& row : profile.rows()) {
    all_correct =
        all_correct && row.verdict != RECTO_VERDICT_FAILED && row.verdict != RECTO_VERDICT_WRONG;
    if (row.verdict == RECTO_VERDICT_FAILED) {
      tell(row.problem);
      continue;
    }
    if (rows.back()[0] != row.device) {
      rows.push_back({row.device, "start-up", "", milliseconds(row.start_seconds), ""});
    }
    rows.push_back({row.device, row.stage, milliseconds(row.cpu_seconds),
                    milliseconds(row.device_seconds), verdict_text(row.verdict)});
  }
  if (rows.size() == 1) return false;
  print(aligned(rows));
  if (profile.path().empty()) {
    tell("warning: the profile could not be stored; set XDG_CACHE_HOME to a writable folder");
  } else {
    print("Stored in " + std::string(profile.path()) + '\n');
  }
  return all_correct;
}

std::string information(const Settings& settings) {
  std::vector<Row> rows;
  switch (settings.action) {
    case Action::version:
      rows = {{"recto " + std::string(version())}, {"kernels: " + std::string(isa_in_use())}};
      for (const Device& device : devices()) {
        if (device.id != "cpu")
          rows.push_back({device.id + ": " + device.name + ", " + device.platform});
      }
      break;
    case Action::list_devices:
      for (const Device& device : devices()) {
        rows.push_back({device.id, device.kind, device.name, device.platform, device.driver});
      }
      break;
    case Action::list_isas:
      for (const std::string_view isa : isas()) rows.push_back({std::string(isa)});
      break;
    case Action::list_formats:
      for (const Format& f : formats()) {
        rows.push_back({std::string(f.name), std::string(f.extension), std::string(f.description)});
      }
      break;
    case Action::list_languages:
      for (const std::string& language : installed_languages(settings.engine)) {
        if (language != "osd") rows.push_back({language});  // That has no network.
      }
      break;
    default:
      return help_text();
  }
  return aligned(rows);
}

int run(int argc, char** argv, const Cancel& interruption) {
  try {
    Settings settings = parse_settings(argc, argv);
    settings.read.cancel(interruption);
    if (settings.action == Action::read) return run_batch(make_plan(settings), settings) ? 0 : 1;
    if (settings.action == Action::profile_devices) return print_profile(settings.engine) ? 0 : 1;
    print(information(settings));
    return 0;
  } catch (const Error& error) {
    tell(message_of(error, &LimitName::option));
    return 1;
  }
}

}  // namespace
}  // namespace recto::cli

int main(int argc, char** argv) {
  return recto::cli::run_program("recto", recto::cli::run, argc, argv);
}
