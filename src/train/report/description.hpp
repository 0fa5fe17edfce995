// What is in a model, for people to read.
#pragma once

#include <string>

#include "train/model/start.hpp"

namespace recto::train {

std::string description_of(const StartingModel& start);

}  // namespace recto::train
