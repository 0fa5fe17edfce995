// Which device the user asks for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace recto {

struct DeviceChoice {
  enum class Kind : uint8_t { cpu, automatic, opencl };

  Kind kind = Kind::automatic;
  std::optional<size_t> number{};  // The N of "opencl:N".
  // The multiply-adds a thread from which "auto" looks for a GPU that it does not know. They take
  // about 4 s with AVX2: longer than profiling one does, and a hundred times the look itself.
  int64_t long_job = 400'000'000'000;

  // As parse_device() takes it.
  [[nodiscard]] std::string name() const;
};

// Nothing unless `name` is "cpu", "auto", "opencl" or "opencl:N".
std::optional<DeviceChoice> parse_device(std::string_view name);

// That of RECTO_DEVICE, or else "auto". Throws Status::argument if the variable names none.
DeviceChoice default_device();

}  // namespace recto
