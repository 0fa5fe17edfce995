#include "api/boundary.hpp"
#include "api/objects.hpp"

using namespace recto;
using namespace recto::api;

struct recto_job {
  recto_job(const recto_engine* owner, const recto_read_options* options)
      : engine(required(owner).shared),
        job(*engine, options != nullptr ? *options : recto_read_options{}) {}

  recto_page* take() {
    FinishedPage result = job.take();  // Before allocating, so that no failure leaves it pending.
    return new recto_page(std::move(result), *engine);
  }

  std::shared_ptr<const EngineCore> engine;
  Job job;
};

recto_status recto_read(const recto_engine* engine, const recto_image* image, size_t index,
                        const recto_read_options* options, recto_page** page, recto_error** error) {
  return create(page, error, [&] {
    recto_job single(engine, options);
    single.job.add(required(image).image, index);
    return single.take();
  });
}

recto_status recto_job_new(const recto_engine* engine, const recto_read_options* options,
                           recto_job** job, recto_error** error) {
  return create(job, error, [&] { return new recto_job(engine, options); });
}

void recto_job_free(recto_job* job) { delete job; }

size_t recto_job_room(const recto_job* job) { return job != nullptr ? job->job.room() : 0; }

size_t recto_job_pending(const recto_job* job) { return job != nullptr ? job->job.pending() : 0; }

recto_status recto_job_add(recto_job* job, const recto_image* image, size_t index,
                           recto_error** error) {
  return guarded(error, [&] { required(job).job.add(required(image).image, index); });
}

recto_status recto_job_take(recto_job* job, recto_page** page, recto_error** error) {
  return create(page, error, [&] { return required(job).take(); });
}
