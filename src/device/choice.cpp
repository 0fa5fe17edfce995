#include "device/choice.hpp"

#include <charconv>
#include <cstdlib>

#include "base/error.hpp"

namespace recto {

std::string DeviceChoice::name() const {
  if (kind != Kind::opencl) return kind == Kind::cpu ? "cpu" : "auto";
  return number ? "opencl:" + std::to_string(*number) : "opencl";
}

std::optional<DeviceChoice> parse_device(std::string_view name) {
  using enum DeviceChoice::Kind;
  for (const DeviceChoice::Kind kind : {cpu, automatic, opencl}) {
    if (name == DeviceChoice{kind}.name()) return DeviceChoice{kind};
  }
  constexpr std::string_view prefix = "opencl:";
  if (!name.starts_with(prefix)) return {};
  const char* const end = name.data() + name.size();
  size_t number = 0;
  const auto [stop, error] = std::from_chars(name.data() + prefix.size(), end, number);
  if (error != std::errc{} || stop != end) return {};
  return DeviceChoice{opencl, number};
}

DeviceChoice default_device() {
  const char* const name = std::getenv("RECTO_DEVICE");
  if (name == nullptr || *name == '\0') return {};
  if (const std::optional<DeviceChoice> choice = parse_device(name)) return *choice;
  throw Error(Status::argument, "RECTO_DEVICE is \"" + std::string(name) + "\", which is no device",
              "use cpu, auto, opencl or opencl:N");
}

}  // namespace recto
