#pragma once

#include <graze/concepts/target.hpp>

#include <memory>
#include <utility>

namespace GRAZE_PER_TARGET::detail {

/// A value that its copies share until one of them changes. A move copies, so it is never empty.
template <class T>
class copy_on_write {
 public:
  explicit copy_on_write(T value) : held_(std::make_shared<T>(std::move(value))) {}
  copy_on_write(const copy_on_write&) = default;
  copy_on_write& operator=(const copy_on_write&) = default;
  ~copy_on_write() = default;

  const T& operator*() const { return *held_; }
  const T* operator->() const { return held_.get(); }

  T& edit() {
    if (held_.use_count() > 1) held_ = std::make_shared<T>(*held_);
    // Dropping a copy orders the edit after the reads of threads that have dropped theirs.
    std::shared_ptr<T>{held_}.reset();
    return *held_;
  }

 private:
  std::shared_ptr<T> held_;
};

}  // namespace GRAZE_PER_TARGET::detail
