// Runs Jolt's jobs on a scree world's threads.
#ifndef SCREE_RIGID_JOLT_JOBS_HPP
#define SCREE_RIGID_JOLT_JOBS_HPP

#include <Jolt/Jolt.h>

#include <Jolt/Core/FixedSizeFreeList.h>
#include <Jolt/Core/JobSystemWithBarrier.h>

#include <mutex>

#include "scree/jobs.h"

namespace scree {

// The first task to start leads: it runs the work, whose barrier can finish every job by itself.
// Later tasks take queued jobs until the leader is done. So no task waits for one that has not
// started, and a host may run them in any order.
class Jobs final : public JPH::JobSystemWithBarrier {
  public:
    explicit Jobs(uint32_t world_threads);

    // Calls `work`, which may create jobs and wait for them.
    void run(scree_world *world, bool is_worth_sharing, const JobFunction &work);

    int GetMaxConcurrency() const override { return is_shared ? static_cast<int>(threads) : 1; }
    JPH::JobHandle CreateJob(const char *name, JPH::ColorArg color, const JobFunction &function,
                             JPH::uint32 dependencies) override;

  private:
    void QueueJob(Job *job) override { QueueJobs(&job, 1); }
    void QueueJobs(Job **jobs, JPH::uint count) override;
    void FreeJob(Job *job) override { storage.DestructObject(job); }

    void take_part();
    bool run_queued_job();

    uint32_t threads;
    bool is_shared = false;
    const JobFunction *leader_work = nullptr;
    JPH::FixedSizeFreeList<Job> storage;
    std::mutex queue_lock;
    JPH::Array<Job *> queue;
    std::atomic<uint32_t> queued{0}, taken{0};
    std::atomic<bool> has_leader{false}, is_done{false};
};

} // namespace scree

#endif
