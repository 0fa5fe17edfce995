// What --list-devices, --version and --profile-devices say about devices.
#pragma once

#include <recto/recto.hpp>

#include <string>

namespace recto::cli {

// A line for each device, the CPU first.
std::string device_table();

// A line for each device other than the CPU.
std::string device_summary();

// Measures the devices, and prints the table. Returns whether none failed or was wrong.
bool print_profile(const EngineOptions& options);

}  // namespace recto::cli
