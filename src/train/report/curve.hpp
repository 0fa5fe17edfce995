// The course of a training run, as a picture.
#pragma once

#include <span>
#include <string>

#include "train/report/log.hpp"

namespace recto::train {

// Both errors over the epochs, with the best evaluation marked.
std::string svg_curve(std::span<const LogRow> rows);

}  // namespace recto::train
