// A network in floating point, as training changes it. The layout is that of model/weights.hpp.
#pragma once

#include <array>
#include <vector>

namespace recto::train {

struct RealMatrix {
  int outputs = 0;
  int inputs = 0;
  std::vector<float> values;  // Rows of `inputs` weights and a bias.
};

struct RealLstm {
  // Candidate, input, forget, output. Columns: the layer's inputs, then its previous outputs.
  std::array<RealMatrix, 4> gates;
  bool reversed = false;  // Runs from right to left.
};

struct RealWeights {
  int height = 0;  // Of a line, in pixels.
  RealMatrix convolution;
  RealLstm summary;
  std::vector<RealLstm> layers;
  RealMatrix softmax;
  int null_class = 0;  // The CTC blank.
};

}  // namespace recto::train
