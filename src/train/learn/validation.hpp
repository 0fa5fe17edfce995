// How well a model reads lines of the validation set.
#pragma once

#include <span>

#include "base/thread_pool.hpp"
#include "kernels/kernels.hpp"
#include "model/model.hpp"
#include "train/learn/line_store.hpp"
#include "train/report/error_counter.hpp"

namespace recto::train {

// Reads them as users will: in integers, and with the dictionaries.
Errors character_errors(const Model& model, const LineStore& store,
                        std::span<const StoredLine> lines, const Kernels& kernels,
                        ThreadPool& pool);

}  // namespace recto::train
