#include "cli/train/fit_files.hpp"

#include <unistd.h>

#include "base/byte_reader.hpp"
#include "base/file.hpp"
#include "cli/common/program.hpp"
#include "cli/train/commands.hpp"
#include "train/report/log.hpp"

namespace recto::cli {
namespace {

std::string stem_of(const std::string& model) {
  constexpr std::string_view suffix = ".traineddata";
  if (!model.ends_with(suffix)) {
    throw UsageError(
        message_about(model, "a model is found by its suffix", "use a name like new.traineddata"));
  }
  return model.substr(0, model.size() - suffix.size());
}

void commit(OutputFile& file, std::string_view bytes) {
  file.write(bytes);
  file.sync();
  file.commit();
}

void write_file(const std::string& path, std::string_view bytes) {
  OutputFile file(path);
  commit(file, bytes);
}

// A run that was killed as it wrote the file has left a draft, which goes too.
void remove_file(const std::string& path) {
  const OutputFile draft(path);
  unlink(path.c_str());
}

}  // namespace

FitFiles::FitFiles(const std::string& model, train::Precision precision)
    : stem_(stem_of(model)), precision_(precision), model_(model) {}

std::string FitFiles::folder() const {
  const size_t slash = stem_.rfind('/');
  return slash == std::string::npos ? "." : stem_.substr(0, slash + 1);
}

std::optional<train::State> FitFiles::load(const train::RunIdentity& run,
                                           const train::TrainableModel& trainable) const {
  if (!file_id(checkpoint())) return std::nullopt;
  const FileBytes file = FileBytes::open(checkpoint(), INT64_MAX);
  return train::parse_checkpoint(file.bytes(), checkpoint(), run, trainable.weights());
}

void FitFiles::save(const train::RunIdentity& run, const train::TrainableModel& trainable,
                    const train::State& state) {
  write_file(checkpoint(), as_text(train::checkpoint_of(run, state)));
  if (state.best_row().lines != saved_best_) {
    write_file(best_so_far(), as_text(trainable.serialise(state.best, precision_)));
    saved_best_ = state.best_row().lines;
  }
  write_reports(state);
}

void FitFiles::finish(const train::TrainableModel& trainable, const train::State& state) {
  commit(model_, as_text(trainable.serialise(state.best, precision_)));
  write_reports(state);
  remove_file(best_so_far());
  remove_file(checkpoint());
}

void FitFiles::write_reports(const train::State& state) const {
  write_file(stem_ + ".log.csv", train::csv_log(state.log));
  write_file(stem_ + ".curve.svg", train::svg_curve(state.log));
}

}  // namespace recto::cli
