// Every shape and compound behind one type, so that a query is compiled once and not once per pair.
#pragma once

#include <graze/graze.hpp>
#include <graze/io/loader.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <utility>
#include <variant>

namespace graze::c {

namespace io = detail::io;

template <class... T>
struct type_list {};

/// Its address stands for T.
template <class T>
inline constexpr char type_tag = 0;

template <Scalar S, Dimension D>
class object {
 public:
  using scalar = S;
  using dimension = D;
  using piece = detail::core<S, D>;

  /// What concepts would tell at compile time.
  struct facts {
    shape_traits traits;
    bool is_convex = false;
    bool is_posable = false;
  };

  template <class T>
  // NOLINTNEXTLINE(performance-unnecessary-value-param): most kinds move.
  static object of(T shape) {
    return object{std::make_shared<model<T>>(std::move(shape))};
  }

  [[nodiscard]] const facts& is() const { return held_->known; }

  /// Null if it is of another type.
  template <class T>
  [[nodiscard]] const T* as() const {
    return held_->type == &type_tag<T> ? &static_cast<const model<T>&>(*held_).shape : nullptr;
  }

  /// The same for an edit, which no copy sees.
  template <class T>
  T* edit() {
    const T* found = as<T>();
    if (found == nullptr) return nullptr;
    if (held_.use_count() > 1) *this = of(*found);
    return &static_cast<model<T>&>(*held_).shape;
  }

 protected:
  struct piece_test {
    const void* test;
    bool (*call)(const void*, const piece&);

    bool operator()(const piece& offered) const { return call(test, offered); }
  };

  struct holder {
    holder(const char* tag, const facts& given) : type(tag), known(given) {}
    holder(const holder&) = delete;
    holder& operator=(const holder&) = delete;
    virtual ~holder() = default;
    [[nodiscard]] virtual piece core() const = 0;
    [[nodiscard]] virtual detail::obstacle_list<S, D> pieces() const = 0;
    [[nodiscard]] virtual result<aabb<S, D>> box() const = 0;

    const char* type;
    facts known;
  };

  [[nodiscard]] const holder& held() const { return *held_; }

 private:
  template <class T>
  static facts facts_of(const T& shape) {
    facts out{.traits = {}, .is_convex = Shape<T>, .is_posable = Posable<T>};
    if constexpr (Shape<T>) {
      out.traits = T::traits;
      if constexpr (requires { shape.shape().is(); }) {
        out.traits = shape.shape().is().traits;
        out.traits.frames += T::traits.frames;
        out.traits.expanded = out.traits.expanded || T::traits.expanded;
      }
      out.is_posable = out.traits.frames < 2;
    }
    return out;
  }

  template <class T>
  struct model final : holder {
    // NOLINTNEXTLINE(performance-unnecessary-value-param): most kinds move.
    explicit model(T given) : holder(&type_tag<T>, facts_of(given)), shape(std::move(given)) {}

    [[nodiscard]] piece core() const override {
      if constexpr (Shape<T>) {
        return detail::core_of(shape);
      } else {
        detail::raise(errc::wrong_type);
      }
    }
    [[nodiscard]] detail::obstacle_list<S, D> pieces() const override {
      return detail::obstacle_list<S, D>{shape};
    }
    [[nodiscard]] result<aabb<S, D>> box() const override { return try_bounds(shape); }

    T shape;
  };

  explicit object(std::shared_ptr<holder> held) : held_(std::move(held)) {}

  std::shared_ptr<holder> held_;
};

/// An object that is known to be convex. Its traits admit it everywhere, so its users ask `is()`.
template <Scalar S, Dimension D>
struct any_convex : object<S, D> {
  template <Scalar T>
  using with_scalar = any_convex<T, D>;
  static constexpr shape_traits traits{};
  // `one_way` asks for these.
  static constexpr const char* name = "shape";
  static constexpr auto fields() { return field_list(); }
  static result<any_convex> try_make() { return errc::missing_field; }

  explicit any_convex(const object<S, D>& given) : object<S, D>(given) {}

  [[nodiscard]] detail::core<S, D> core() const { return this->held().core(); }
};

/// Any object as a union of pieces.
template <Scalar S, Dimension D>
struct any_compound : object<S, D> {
  template <Scalar T>
  using with_scalar = any_compound<T, D>;
  static constexpr bool has_posable_pieces = true;

  explicit any_compound(const object<S, D>& given) : object<S, D>(given) {}

  template <class Test>
  bool any_piece(const detail::probe<S, D>& wanted, const Test& test) const {
    return this->held().pieces().any(wanted, test);
  }
  [[nodiscard]] result<aabb<S, D>> box() const { return this->held().box(); }
  [[nodiscard]] bool is_entered_by(const detail::core<S, D>& other) const {
    return this->held().pieces().has_inside(other);
  }
};

/// What a tree holds.
template <Scalar S, Dimension D>
using any_item = std::variant<any_convex<S, D>, any_compound<S, D>>;

template <Scalar S, Dimension D>
using any_tree = dynamic_tree<any_item<S, D>>;

template <class T>
concept Erased =
    requires(const T shape) { shape.is().is_convex; } || io::is_instance<T, std::variant>;

template <Scalar S, Dimension D, class... More>
using common_kinds =
    type_list<point<S, D>, segment<S, D>, ray<S, D>, triangle<S, D>, aabb<S, D>, ball<S, D>,
              obb<S, D>, capsule<S, D>, centered_capsule<S, D>, convex<S, D>, plane<S, D>,
              half_space<S, D>, frustum<S, D>, anchor<S, D>, posed<any_convex<S, D>>,
              expanded<any_convex<S, D>>, one_way<any_convex<S, D>>, compound<any_convex<S, D>>,
              any_tree<S, D>, cell_grid<S, D>, More...>;

/// The list of shapes. Their structs, types, saving and hashing follow from their field lists. A
/// shape's number in C is its place here, so a new one goes at the end.
template <Scalar S, Dimension D>
using kinds =
    std::conditional_t<D::size == 2, common_kinds<S, d2, polygon<S>, chain<S>, proxy<S>>,
                       common_kinds<S, d3, prism<S>, cylinder<S>, cone<S>, centered_cylinder<S>,
                                    centered_cone<S>, triangle_mesh<S, d3>, mesh_instance<S, d3>,
                                    solid_mesh<triangle_mesh<S, d3>>, height_field<S>>>;

/// The number that stands for a handle in place of fields. 0 is no shape.
inline constexpr std::int32_t handle_kind = 1;

/// Whether `f.operator()<T>(number)` holds for one of the kinds.
template <class... T, class F>
constexpr bool any_kind(type_list<T...>, const F& f) {
  std::int32_t number = handle_kind;
  return (f.template operator()<T>(++number) || ...);
}

/// `f(shape as its own type, number)`
template <Scalar S, Dimension D, class F>
void visit_kind(const object<S, D>& shape, const F& f) {
  any_kind(kinds<S, D>{}, [&]<class T>(std::int32_t number) {
    if constexpr (io::is_instance<T, posed>) {
      if (const auto* body = shape.template as<posed<any_compound<S, D>>>()) f(*body, number);
    }
    const T* found = shape.template as<T>();
    if (found != nullptr) f(*found, number);
    return found != nullptr;
  });
}

template <Scalar S, Dimension D>
const object<S, D>& object_of(const object<S, D>& shape) {
  return shape;  // NOLINT(bugprone-return-const-ref-from-parameter): it is only passed on.
}

template <Scalar S, Dimension D>
const object<S, D>& object_of(const any_item<S, D>& item) {
  if (item.index() == 0) return *std::get_if<0>(&item);
  return *std::get_if<1>(&item);
}

/// `wrong_type` if it cannot be a T.
template <Erased T, Scalar S, Dimension D>
result<T> narrowed(const object<S, D>& shape) {
  if constexpr (io::is_instance<T, std::variant>) {
    if (shape.template as<any_tree<S, D>>() != nullptr) return errc::wrong_type;
    return shape.is().is_convex ? T{any_convex{shape}} : T{any_compound{shape}};
  } else {
    if (Shape<T> && !shape.is().is_convex) return errc::wrong_type;
    return T{shape};
  }
}

template <class T>
result<object<scalar_of<T>, dimension_of<T>>> erased(result<T> made) {
  if (!made) return made.error();
  return object<scalar_of<T>, dimension_of<T>>::of(*std::move(made));
}

/// What a field is read as. `posed` also takes a compound.
template <class T, class Field>
struct part : std::type_identity<io::part_type<T, Field>> {};

template <class T, class Field>
  requires io::is_instance<T, posed> && Erased<io::part_type<T, Field>>
struct part<T, Field> : std::type_identity<object<scalar_of<T>, dimension_of<T>>> {};

/// A T from its fields, with the checks that concepts make in C++.
template <class T, class... Parts>
result<object<scalar_of<T>, dimension_of<T>>> make_object(Parts&... parts) {
  using S = scalar_of<T>;
  using D = dimension_of<T>;
  if constexpr (io::is_instance<T, posed>) {
    return [&](const auto& at, const auto& turn, const auto& inner) -> result<object<S, D>> {
      if (!inner.is().is_posable) return errc::wrong_type;
      if (inner.is().is_convex) return erased(T::try_make(at, turn, any_convex{inner}));
      return erased(posed<any_compound<S, D>>::try_make(at, turn, any_compound{inner}));
    }(parts...);
  } else if constexpr (requires { T::try_hull_of(parts...); }) {
    // Points may come in any order. Those that form a loop keep theirs.
    auto made = T::try_make(parts...);
    return erased(made ? std::move(made) : T::try_hull_of(parts...));
  } else {
    const auto fits = []<class Part>(const Part& given) {
      if constexpr (Erased<Part>) {
        return !io::is_instance<T, expanded> || !given.is().traits.expanded;
      } else if constexpr (io::is_instance<T, compound>) {
        for (const auto& one : given) {
          if (!one.is().is_posable || !one.is().traits.bounded) return false;
        }
      }
      return true;
    };
    if constexpr (io::is_instance<T, expanded> || io::is_instance<T, compound>) {
      if (!(fits(parts) && ...)) return errc::wrong_type;
    }
    return erased(io::make_record<T>(parts...));
  }
}

/// What `graze_..._handle_t` is.
template <Scalar S, Dimension D>
struct handle {
  object<S, D> shape;
};

}  // namespace graze::c
