#include "base/thread_pool.h"

#include <hwy/cache_control.h>

#include <algorithm>
#include <utility>

#include "base/stopwatch.h"

namespace mrf {
namespace {

// Past this many, rows are too short to share. The page starts as many web workers.
constexpr int kMaxDefaultThreads = 8;
// Longer than the gaps between a solver's passes, so that a busy solver never pays for a wake-up.
constexpr double kSpinSeconds = 300e-6;

}  // namespace

void Progress::Publish(int64_t value) {
  value_ = value;
  if (sleepers_ == 0) return;
  const std::scoped_lock lock(mutex_);
  raised_.notify_all();
}

int64_t Progress::Await(int64_t value) {
  const auto spin = [&] {
    for (int i = 0; i < 256; ++i) {
      if (value_.load(std::memory_order_acquire) >= value) return true;
      hwy::Pause();
    }
    return false;
  };
  if (spin()) return value_;
  for (const Stopwatch waited; waited.seconds() < kSpinSeconds;) {
    if (spin()) return value_;
    std::this_thread::yield();
  }
  std::unique_lock lock(mutex_);
  ++sleepers_;
  raised_.wait(lock, [&] { return value_ >= value; });
  --sleepers_;
  return value_;
}

ThreadPool::ThreadPool(int threads) {
  if (threads == 0) threads = std::min(static_cast<int>(std::thread::hardware_concurrency()), kMaxDefaultThreads);
  if (!HasThreads()) threads = 1;
  for (int index = 1; index < threads; ++index) {
    Worker& worker = *workers_.emplace_back(std::make_unique<Worker>());
    worker.thread = std::thread([this, &worker, index] { Work(worker, index); });
  }
}

ThreadPool::~ThreadPool() {
  task_ = nullptr;
  for (auto& worker : workers_) worker->started.Publish(++worker->rounds);
  for (auto& worker : workers_) worker->thread.join();
}

void ThreadPool::Work(Worker& worker, int index) {
  for (int64_t round = 1;; ++round) {
    worker.started.Await(round);
    if (task_ == nullptr) return;
    try {
      (*task_)(index);
    } catch (...) {
      worker.failure = std::current_exception();
    }
    worker.finished.Publish(round);
  }
}

void ThreadPool::Run(int count, const std::function<void(int)>& task) {
  task_ = &task;
  for (int i = 0; i + 1 < count; ++i) workers_[i]->started.Publish(++workers_[i]->rounds);
  std::exception_ptr failure;
  try {
    task(0);
  } catch (...) {
    failure = std::current_exception();
  }
  for (int i = 0; i + 1 < count; ++i) {
    workers_[i]->finished.Await(workers_[i]->rounds);
    if (workers_[i]->failure) failure = std::exchange(workers_[i]->failure, nullptr);
  }
  if (failure) std::rethrow_exception(failure);
}

void ThreadPool::ForRanges(int count, int grain, const std::function<void(int, int)>& task) {
  const int parts = std::clamp(count / std::max(grain, 1), 1, size());
  const auto edge = [&](int part) { return static_cast<int>(int64_t{count} * part / parts); };
  Run(parts, [&](int part) { task(edge(part), edge(part + 1)); });
}

}  // namespace mrf
