#pragma once

#include <graze/concepts/target.hpp>

#include <concepts>

namespace GRAZE_PER_TARGET::detail {

/// A callback whose type is erased, so that its caller is compiled once. It points to the original.
template <class Result, class... Arguments>
class erased_call {
 public:
  template <std::invocable<const Arguments&...> F>
  erased_call(const F& f)  // NOLINT(google-explicit-constructor): it stands for the callback.
      : held_(&f), call_([](const void* held, const Arguments&... arguments) {
          return static_cast<Result>((*static_cast<const F*>(held))(arguments...));
        }) {}

  Result operator()(const Arguments&... arguments) const { return call_(held_, arguments...); }

 private:
  const void* held_;
  Result (*call_)(const void*, const Arguments&...);
};

template <class... Arguments>
using erased_visitor = erased_call<void, Arguments...>;

/// It says whether to stop.
template <class... Arguments>
using erased_test = erased_call<bool, Arguments...>;

}  // namespace GRAZE_PER_TARGET::detail
