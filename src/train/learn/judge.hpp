// How well a model reads lines that it has not learnt from.
#pragma once

#include <span>

#include "base/thread_pool.hpp"
#include "kernels/kernels.hpp"
#include "model/model.hpp"
#include "train/learn/spool.hpp"
#include "train/report/tally.hpp"

namespace recto::train {

// Reads them as users will: in integers, and with the dictionaries.
Errors character_errors(const Model& model, const Spool& spool, std::span<const SpooledLine> lines,
                        const Kernels& kernels, ThreadPool& pool);

}  // namespace recto::train
