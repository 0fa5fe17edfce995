// The detector's network: its file, and its running on the CPU or on a device.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "detect/context.hpp"
#include "kernels/grid.hpp"

namespace recto {

// models/detector/detector.model, which make builds into the library.
std::span<const uint8_t> detector_file();

// Throws Status::bad_model. models/detector/export.py describes the file.
std::vector<GridLayer> read_layers(std::span<const uint8_t> file, const NetworkKernels& kernels);

// The output of the last layer.
CellGrid run_layers(const DetectorContext& context, std::span<const GridLayer> layers,
                    CellGrid input);

}  // namespace recto
