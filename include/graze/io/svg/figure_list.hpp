// Turns shapes and the results of queries into figures.
#pragma once

#include <graze/io/results.hpp>
#include <graze/io/svg/figure.hpp>

#include <optional>
#include <ranges>
#include <utility>
#include <variant>
#include <vector>

namespace GRAZE_PER_TARGET::detail::svg {

struct figure_list {
  using form = figure::form;

  plotter& plot;
  std::vector<figure> figures{};

  template <class Points>
  void through(form kind, const Points& points) {
    using V = item_of<const Points>;
    figure out{.kind = kind, .in_space = V::dimension::size == 3};
    for (const V& p : points) out.points.push_back(plot.place(p));
    figures.push_back(std::move(out));
  }

  template <Scalar S, Dimension D>
  void draw(const vec<S, D>& p) {
    through(form::hull, std::array{p});
  }

  template <Shape T>
  void draw(const T& shape) {
    figures.push_back(plot.trace(core_of(shape)));
  }

  template <Compound T>
  void draw(const T& shape) {
    if constexpr (std::same_as<T, polygon<scalar_of<T>>>) {
      through(shape.is_inside_out() ? form::hole : form::loop, shape.points());
      for (std::size_t i = 1; i < shape.ring_count(); ++i) {
        figures.back().ring_starts.push_back(
            static_cast<std::size_t>(shape.ring(i).data() - shape.points().data()));
      }
    } else {
      shape.any_piece(probe_for<T>{}, [this](const core_for<T>& piece) {
        figures.push_back(plot.trace(piece));
        return false;
      });
    }
  }

  template <Scalar S, Dimension D>
  void draw(const hit<S, D>& x) {
    if (!x.point) return;
    draw(*x.point);
    if (x.normal) draw_normal(*x.normal);
  }

  template <Scalar S, Dimension D>
  void draw(const contact_point<S, D>& x) {
    draw_pair(x.on_b, x.on_a);
    draw_normal(x.normal);
  }

  template <Scalar S, Dimension D>
  void draw(const contact_manifold<S, D>& x) {
    for (const auto& p : x.points()) {
      draw_pair(p.on_b, p.on_a);
      draw_normal(x.normal);
    }
  }

  template <Spatial P>
  void draw(const point_pair<P>& x) {
    draw_pair(x.on_a, x.on_b);
  }

  template <Scalar S>
  void draw(const gap_segment<S>& x) {
    draw_pair(x.start, x.end);
  }

  template <Scalar S>
  void draw(const penetration<S>& x) {
    draw(x.edge);
    const spot middle = (figures.back().points[0] + figures.back().points[1]) / 2;
    figures.push_back({form::arrow, false, {middle}, {unit(plotter::offset(x.normal))}});
  }

 private:
  /// Their dots, the second last, and a line between them.
  template <class P>
  void draw_pair(const P& first, const P& second) {
    draw(first);
    draw(second);
    const figure from = figures.end()[-2];
    figures.insert(figures.end() - 2,
                   {form::line, from.in_space, {from.points[0], figures.back().points[0]}});
  }

  /// From the last dot.
  template <Scalar S, Dimension D>
  void draw_normal(const vec<S, D>& normal) {
    figures.push_back(
        {form::arrow, D::size == 3, figures.back().points, {unit(plotter::offset(normal))}});
  }
};

template <class T>
concept Direct = requires(figure_list out, const T& x) { out.draw(x); };

/// A hit on one of many objects.
template <class T>
concept HoldsHit = Direct<decltype(T::hit)>;

template <class T>
constexpr bool can_draw() {
  if constexpr (Direct<T> || HoldsHit<T>) {
    return true;
  } else if constexpr (io::is_instance<T, std::optional>) {
    return can_draw<typename T::value_type>();
  } else if constexpr (io::is_instance<T, std::variant>) {
    return []<class... Kinds>(std::type_identity<std::variant<Kinds...>>) {
      return (can_draw<Kinds>() && ...);
    }(std::type_identity<T>{});
  } else if constexpr (std::ranges::input_range<const T>) {
    return can_draw<std::ranges::range_value_t<const T>>();
  } else {
    return false;
  }
}

template <class T>
void draw_any(figure_list& out, const T& x) {
  if constexpr (Direct<T>) {
    out.draw(x);
  } else if constexpr (HoldsHit<T>) {
    out.draw(x.hit);
  } else if constexpr (io::is_instance<T, std::optional>) {
    if (x) draw_any(out, *x);
  } else if constexpr (io::is_instance<T, std::variant>) {
    std::visit([&](const auto& held) { draw_any(out, held); }, x);
  } else {
    for (const auto& part : x) draw_any(out, part);
  }
}

}  // namespace GRAZE_PER_TARGET::detail::svg
