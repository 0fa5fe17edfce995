#include "cli/recto/devices.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "cli/common/console.hpp"
#include "cli/common/text.hpp"
#include "cli/recto/report.hpp"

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

std::string milliseconds(double seconds) {
  constexpr size_t width = 10;
  const std::string number = fixed(seconds * 1000, 2);
  return std::string(width - std::min(number.size(), width), ' ') + number;
}

const char* verdict_text(recto_verdict verdict) {
  if (verdict == RECTO_VERDICT_WRONG) return "WRONG";
  return verdict == RECTO_VERDICT_FASTER ? "correct, faster" : "correct, slower";
}

}  // namespace

std::string device_table() {
  std::vector<Row> rows;
  for (const Device& device : devices()) {
    rows.push_back({device.id, device.kind, device.name, device.platform, device.driver});
  }
  return aligned(rows);
}

std::string device_summary() {
  std::string text;
  for (const Device& device : devices()) {
    if (device.id != "cpu") text += device.id + ": " + device.name + ", " + device.platform + '\n';
  }
  return text;
}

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
      print_message(row.problem);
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
    print_message(
        "warning: the profile could not be stored; set XDG_CACHE_HOME to a writable folder");
  } else {
    print("Stored in " + std::string(profile.path()) + '\n');
  }
  return all_correct;
}

}  // namespace recto::cli
