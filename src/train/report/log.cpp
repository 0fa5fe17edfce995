#include "train/report/log.hpp"

#include "train/report/plain_text.hpp"

namespace recto::train {

std::string csv_log(std::span<const LogRow> rows) {
  std::string csv = "lines,epoch,seconds,loss,train_cer,eval_cer\n";
  for (const LogRow& row : rows) {
    // Before the first line there is no loss or error of training.
    const std::string training =
        row.lines > 0 ? fixed(row.loss, 4) + ',' + fixed(row.train_error, 3) : ",";
    csv += std::to_string(row.lines) + ',' + fixed(row.epoch, 3) + ',' + fixed(row.seconds, 1) +
           ',' + training + ',' + (row.eval_error ? fixed(*row.eval_error, 3) : "") + '\n';
  }
  return csv;
}

}  // namespace recto::train
