// The opaque types of the C interface that more than one of its files looks inside.
#pragma once

#include <recto/recto.h>

#include <memory>

#include "api/tree.hpp"
#include "engine/engine.hpp"
#include "engine/job.hpp"
#include "image/image.hpp"

namespace recto::api {

// In the order of recto_limit.
constexpr int64_t Limits::*limit_fields[] = {&Limits::page_pixels, &Limits::model_bytes,
                                             &Limits::line_columns, &Limits::page_bytes,
                                             &Limits::pages};

}  // namespace recto::api

struct recto_engine_options : recto::EngineConfig {};

struct recto_read_options : recto::JobOptions {};

struct recto_engine {
  std::shared_ptr<const recto::EngineCore> shared;
  std::vector<std::string> warnings;
  std::vector<std::string> languages;
};

struct recto_image {
  recto::Image image;
};

struct recto_page : recto::FinishedPage {
  recto_page(recto::FinishedPage result, const recto::EngineCore& engine)
      : FinishedPage(std::move(result)),
        tree(page),
        kernels(engine.kernels()),
        limits(engine.limits()) {}

  recto::api::Tree tree;
  // For a writer that decodes the image again.
  recto::Kernels kernels;
  recto::Limits limits;
};
