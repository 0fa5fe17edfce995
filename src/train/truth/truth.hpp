// Ground truth: lines of print with their transcriptions, in the forms that people keep them in.
#pragma once

#include <functional>
#include <string>

#include "base/limits.hpp"
#include "base/plane.hpp"

namespace recto {
struct Kernels;
}

namespace recto::train {

struct TruthLine {
  std::string origin;  // "set/0001.png", or "page.xml, line l12".
  Plane pixels;        // Grey and not scaled.
  std::string text;    // As tidy_transcription() leaves it: in reading order, and never empty.
};

// Why a line, or a whole file of them, cannot be used.
struct Problem {
  std::string origin;
  std::string reason;  // With its remedy.
};

// `path` is a line image or its .gt.txt, an .lstmf file, a PAGE XML or ALTO file, a list of any of
// these, or a folder that has them at any depth. Lines come one at a time, in an order that is the
// same on every machine. Throws Status::io if `path` does not exist, and whatever the two functions
// throw; all else that is wrong is a Problem.
void read_truth(const std::string& path, const Limits& limits, const Kernels& kernels,
                const std::function<void(TruthLine)>& on_line,
                const std::function<void(Problem)>& on_problem);

}  // namespace recto::train
