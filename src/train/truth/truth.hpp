// Ground truth: lines of print with their transcriptions, in the forms that people keep them in.
#pragma once

#include <functional>
#include <string>

#include "base/error.hpp"
#include "base/plane.hpp"

namespace recto::train {

struct TruthLine {
  std::string origin;  // "set/0001.png", or "page.xml, line l12".
  Plane pixels;        // Grey and not scaled.
  std::string text;    // As tidy_transcription() leaves it: in reading order. Empty for no text.
  // For each code point of the text, a digit: the sum of 1 for bold, 2 for italic and 4 for
  // fixed-width. Empty if they are not known.
  std::string styles{};
};

using OnLine = std::function<void(TruthLine)>;
using OnProblem = std::function<void(const Error&)>;

// `path` is a line image or its .gt.txt, an .lstmf file, a PAGE XML or ALTO file, a list of any of
// these, or a folder that has them at any depth. Lines come one at a time, in an order that is the
// same on every machine. Throws Status::io if `path` does not exist, and whatever the two functions
// throw; every other fault goes to `on_problem`, and the line or file is left out.
void read_truth(const std::string& path, const OnLine& on_line, const OnProblem& on_problem);

}  // namespace recto::train
