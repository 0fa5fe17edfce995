// The models that are installed on this machine.
#pragma once

#include <string>

#include "model/model.hpp"

namespace recto::test {

// Both skip the test if the language is not installed.
std::string installed_model_path(const std::string& language);
Model installed_model(const std::string& language);

}  // namespace recto::test
