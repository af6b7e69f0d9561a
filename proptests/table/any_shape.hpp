// Any shape behind one type, so that a query is instantiated once and not once per pair.
#pragma once

#include "data/value.hpp"

#include <graze/shape/core.hpp>
#include <graze/shape/translated.hpp>

#include <memory>
#include <utility>

namespace graze::harness {

/// Defined in table/write.hpp.
template <class T>
value write(const T& x);

/// Its traits admit it everywhere, so its users check at run time what concepts otherwise would.
template <Scalar S, Dimension D>
class any_shape {
 public:
  using scalar = S;
  using dimension = D;
  template <Scalar T>
  using with_scalar = any_shape<T, D>;
  static constexpr const char* name = "shape";
  static constexpr shape_traits traits{};
  static constexpr auto fields() { return detail::field_list(); }

  template <Shape T>
  static any_shape of(T shape) {
    any_shape out;
    out.held_.reset(static_cast<const holder*>(new model<T>{std::move(shape)}));
    out.type_ = &tag<T>;
    return out;
  }

  [[nodiscard]] detail::core<S, D> core() const { return held_->core(); }
  [[nodiscard]] value written() const { return held_->written(); }
  result<any_shape> moved_by(const vec<S, D>& offset) const { return held_->moved_by(offset); }

  /// Null if it is of another type.
  template <Shape T>
  [[nodiscard]] const T* as() const {
    return type_ == &tag<T> ? &static_cast<const model<T>&>(*held_).shape : nullptr;
  }

 private:
  struct holder {
    holder() = default;
    holder(const holder&) = delete;
    holder& operator=(const holder&) = delete;
    virtual ~holder() = default;
    [[nodiscard]] virtual detail::core<S, D> core() const = 0;
    [[nodiscard]] virtual value written() const = 0;
    [[nodiscard]] virtual result<any_shape> moved_by(const vec<S, D>& offset) const = 0;
  };

  template <class T>
  struct model final : holder {
    explicit model(T given) : shape(std::move(given)) {}

    [[nodiscard]] detail::core<S, D> core() const override { return detail::core_of(shape); }
    [[nodiscard]] value written() const override { return write(shape); }

    [[nodiscard]] result<any_shape> moved_by(const vec<S, D>& offset) const override {
      const auto moved = try_translated(shape, offset);
      if (!moved) return moved.error();
      return of(*moved);
    }

    T shape;
  };

  /// Its address stands for T. A failed `dynamic_cast` would cost more than most closed forms.
  template <class T>
  static inline char tag = 0;

  any_shape() = default;

  std::shared_ptr<const holder> held_;
  const char* type_ = nullptr;
};

}  // namespace graze::harness
