// The last layer with the CTC loss. It has no outputs: it fills in the results, and the errors
// start here.
#include "train/learn/layers/layer.hpp"

namespace recto::train {
namespace {

class SoftmaxLayer final : public TrainingLayer {
 public:
  SoftmaxLayer(const Parameters& parameters, const PackedMatrix& matrix, Classes classes)
      : parameters_(parameters), matrix_(matrix), classes_(classes) {}

  Rows resize(Sequences batch) override {
    rows_ = batch.rows();
    logits_.reshape(rows_, matrix_.outputs);
    return inputs_.reshape(rows_, matrix_.inputs);
  }

  void forward(const LineGroup& lines, Rows /*outputs*/) const override {
    const Rows logits = logits_.rows().from(lines.first_row());
    parameters_.forward(matrix_, {0, matrix_.inputs}, inputs_.rows().from(lines.first_row()),
                        lines.rows(), Sum::assign, logits);
    for (int n = 0; n < lines.count; ++n) {
      lines.results[n] = ctc(parameters_.kernels(), classes_, lines.samples[n].labels,
                             logits.from(n * lines.steps), lines.steps, lines.samples[n].styles);
    }
  }

  void backward(const LineGroup& lines, Rows errors, ThreadPool& /*pool*/) const override {
    parameters_.backward(matrix_, {0, matrix_.inputs}, logits_.rows().from(lines.first_row()),
                         lines.rows(), Sum::assign, errors);
  }

  void gradient(const Slice& slice, float* gradient) const override {
    parameters_.gradient(matrix_, slice.outputs, inputs_.rows(), logits_.rows(), rows_, Sum::assign,
                         gradient);
  }

 private:
  const Parameters& parameters_;
  const PackedMatrix& matrix_;
  Classes classes_;
  int rows_ = 0;
  RowBuffer inputs_;
  RowBuffer logits_;  // After forward(), their errors.
};

}  // namespace

std::unique_ptr<TrainingLayer> make_softmax(const Parameters& parameters,
                                            const PackedMatrix& matrix, Classes classes) {
  return std::make_unique<SoftmaxLayer>(parameters, matrix, classes);
}

}  // namespace recto::train
