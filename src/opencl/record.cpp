#include "opencl/record.hpp"

#include <algorithm>
#include <locale>
#include <sstream>

#include "opencl/cache.hpp"
#include "opencl/source.hpp"

namespace recto::opencl {
namespace {

CacheEntry entry_for(const Host& host) {
  return {"profile", std::string("1\n") + isa_name(host.kernels.isa) + '\n' + kernel_source()};
}

// A line with the identity, one with the time to start, and one for each stage.
void write(std::ostream& out, const Record& record) {
  out << record.identity << '\n' << record.start_seconds << '\n';
  for (const StageRecord& stage : record.stages) {
    out << stage.correct << ' ' << stage.size << ' ' << stage.cpu_seconds << ' '
        << stage.device_seconds << ' ' << stage.least_seconds << '\n';
  }
}

bool read(std::istream& in, Record& record) {
  std::getline(in, record.identity) >> record.start_seconds;
  for (StageRecord& stage : record.stages) {
    in >> stage.correct >> stage.size >> stage.cpu_seconds >> stage.device_seconds >>
        stage.least_seconds;
  }
  return in.get() == '\n';
}

}  // namespace

int64_t products_a_step(const Weights& weights) {
  int64_t products = 0;
  int64_t positions =
      int64_t{weights.height} / columns_per_step * columns_per_step * columns_per_step;
  for (const Layer& layer : weights.layers) {
    for (const Matrix& matrix : layer.matrices)
      products += positions * matrix.outputs * matrix.inputs;
    const LayerType& type = layer.type();
    positions = type.output == Tensor::grid ? positions / type.pool.x / type.pool.y : 1;
  }
  return products;
}

double StageRecord::gain(double work, int threads) const {
  return correct ? std::max(cpu_seconds / threads - device_seconds, 0.0) * work / double(size) : 0;
}

bool StageRecord::is_worth(int64_t work, int threads) const {
  return gain(double(work), threads) > 0 && gain(double(work), 1) > least_seconds;
}

double Record::gain(const ForStages<double>& work, int threads) const {
  double seconds = 0;
  for (size_t n = 0; n < stages.size(); ++n) seconds += stages[n].gain(work[n], threads);
  return seconds;
}

std::vector<Record> load_records(const Host& host) {
  std::istringstream in(entry_for(host).read().value_or(""));
  in.imbue(std::locale::classic());
  std::vector<Record> records;
  for (Record record; read(in, record);) records.push_back(record);
  return records;
}

// Of two processes that store at once, one's record may be lost. It is then made again.
std::string store_record(const Host& host, const Record& record) {
  std::ostringstream out;
  out.imbue(std::locale::classic());
  for (const Record& other : load_records(host)) {
    if (other.identity != record.identity) write(out, other);
  }
  write(out, record);
  const CacheEntry entry = entry_for(host);
  return entry.write(out.str()) ? entry.path() : "";
}

}  // namespace recto::opencl
