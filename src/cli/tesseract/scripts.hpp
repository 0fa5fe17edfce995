// Stands in for osd.traineddata, which has no network.
#pragma once

#include <string>
#include <vector>

namespace recto::cli {

// One of the installed languages for each script that they cover, the most used script first.
std::vector<std::string> one_language_per_script(const std::vector<std::string>& installed);

}  // namespace recto::cli
