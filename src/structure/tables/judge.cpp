#include "structure/tables/judge.hpp"

#include "structure/forest.hpp"
#include "structure/tables/tables.hpp"

namespace recto::tables {
namespace {

#include "structure/tables/forests.inc"

// In the order of Question.
constexpr Forest forests[question_count] = {
    across_forest,      across_again_forest, down_forest,  side_forest,   edge_forest,
    column_forest,      cut_forest,          row_forest,   header_forest, wrap_forest,
    column_span_forest, row_span_forest,     table_forest, split_forest,  outside_forest};

class FittedJudge : public Judge {
 public:
  [[nodiscard]] int score(Question question, const Features& features, const Box& /*first*/,
                          const Box& /*second*/) const override {
    return recto::score(forests[size_t(question)], features.values());
  }
};

}  // namespace

const Judge& fitted_judge() {
  static const FittedJudge judge;
  return judge;
}

}  // namespace recto::tables
