#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

namespace mrf {

// False on one core, and in a WebAssembly module that was linked without threads.
inline bool HasThreads() noexcept { return std::thread::hardware_concurrency() > 1; }

// A number that one thread raises and others wait for. Waits spin first, because most last microseconds.
class alignas(64) Progress {
 public:
  void Publish(int64_t value);
  // Returns the value that it saw.
  int64_t Await(int64_t value);

 private:
  std::atomic<int64_t> value_ = 0;
  std::atomic<int> sleepers_ = 0;
  std::mutex mutex_;
  std::condition_variable raised_;
};

// Fork and join, from one calling thread at a time, which does a share of the work.
class ThreadPool {
 public:
  // 0 threads means one for each core. Without HasThreads() there is always one.
  explicit ThreadPool(int threads);
  ~ThreadPool();
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  int size() const { return static_cast<int>(workers_.size()) + 1; }

  // Runs task(0) … task(count − 1), count ≤ size(), all at once, so they may wait for each other.
  void Run(int count, const std::function<void(int)>& task);

  // Splits [0, count) into ranges of at least `grain`, one a thread.
  void ForRanges(int count, int grain, const std::function<void(int begin, int end)>& task);

 private:
  struct Worker {
    Progress started, finished;
    int64_t rounds = 0;
    std::exception_ptr failure;
    std::thread thread;
  };
  void Work(Worker& worker, int index);

  std::vector<std::unique_ptr<Worker>> workers_;
  const std::function<void(int)>* task_ = nullptr;  // null tells the workers to end
};

}  // namespace mrf
