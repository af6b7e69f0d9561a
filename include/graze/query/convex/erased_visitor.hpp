#pragma once

#include <graze/concepts/target.hpp>

namespace GRAZE_PER_TARGET::detail {

/// A callback whose type is erased, so that its caller is compiled once. It points to the original.
template <class... Arguments>
class erased_visitor {
 public:
  template <class F>
  explicit erased_visitor(const F& f)
      : held_(&f), call_([](const void* held, const Arguments&... arguments) {
          (*static_cast<const F*>(held))(arguments...);
        }) {}

  void operator()(const Arguments&... arguments) const { call_(held_, arguments...); }

 private:
  const void* held_;
  void (*call_)(const void*, const Arguments&...);
};

}  // namespace GRAZE_PER_TARGET::detail
