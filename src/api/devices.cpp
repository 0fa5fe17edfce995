// Lists of devices, and their profiles.
#include "device/devices.hpp"

#include "api/boundary.hpp"
#include "api/objects.hpp"

using namespace recto;
using namespace recto::api;

struct recto_devices {
  std::vector<DeviceInfo> items;
};

struct recto_profile : Profile {};

namespace {

// A row that is not there answers as one that has nothing.
const Profile::Row& row_at(const recto_profile* profile, size_t index) {
  static const Profile::Row none{};
  return index < recto_profile_count(profile) ? profile->rows[index] : none;
}

}  // namespace

recto_status recto_list_devices(recto_devices** devices, recto_error** error) {
  return create(devices, error, [] {
    std::vector<DeviceInfo> items = list_devices();
    items.insert(items.begin(), {"cpu", "CPU", isa_name(best_isa()), "Recto", recto_version()});
    return new recto_devices{std::move(items)};
  });
}

void recto_devices_free(recto_devices* devices) { delete devices; }

size_t recto_devices_count(const recto_devices* devices) {
  return devices != nullptr ? devices->items.size() : 0;
}

const char* recto_devices_text(const recto_devices* devices, size_t index,
                               recto_device_field field) {
  constexpr std::string DeviceInfo::*fields[] = {&DeviceInfo::id, &DeviceInfo::kind,
                                                 &DeviceInfo::name, &DeviceInfo::platform,
                                                 &DeviceInfo::driver};
  const auto* const member = item_at(fields, size_t(field));
  if (member == nullptr || index >= recto_devices_count(devices)) return nullptr;
  return (devices->items[index].**member).c_str();
}

recto_status recto_profile_new(const recto_engine_options* options, recto_profile** profile,
                               recto_error** error) {
  return create(profile, error, [&] {
    EngineConfig on_cpu = options != nullptr ? *options : recto_engine_options{};
    on_cpu.device = {DeviceChoice::Kind::cpu};
    return new recto_profile{profile_devices(EngineCore(on_cpu).host())};
  });
}

void recto_profile_free(recto_profile* profile) { delete profile; }

const char* recto_profile_path(const recto_profile* profile) {
  return profile != nullptr ? unless_empty(profile->path) : nullptr;
}

size_t recto_profile_count(const recto_profile* profile) {
  return profile != nullptr ? profile->rows.size() : 0;
}

const char* recto_profile_device(const recto_profile* profile, size_t index) {
  return unless_empty(row_at(profile, index).device);
}

const char* recto_profile_stage(const recto_profile* profile, size_t index) {
  return index < recto_profile_count(profile) ? profile->rows[index].stage : nullptr;
}

recto_verdict recto_profile_verdict(const recto_profile* profile, size_t index) {
  constexpr recto_verdict verdicts[] = {RECTO_VERDICT_FASTER, RECTO_VERDICT_SLOWER,
                                        RECTO_VERDICT_WRONG, RECTO_VERDICT_FAILED};
  if (index >= recto_profile_count(profile)) return {};
  return verdicts[size_t(profile->rows[index].verdict)];
}

const char* recto_profile_problem(const recto_profile* profile, size_t index) {
  return unless_empty(row_at(profile, index).problem);
}

double recto_profile_seconds(const recto_profile* profile, size_t index, recto_profile_time time) {
  constexpr double Profile::Row::*times[] = {
      &Profile::Row::cpu_seconds, &Profile::Row::device_seconds, &Profile::Row::start_seconds};
  const auto* const member = item_at(times, size_t(time));
  return member != nullptr ? row_at(profile, index).**member : 0;
}
