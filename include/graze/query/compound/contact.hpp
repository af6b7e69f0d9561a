// Contacts of a shape with a compound's pieces. Each is a way out of its own piece, and may lead
// into another: `push_out` leaves them all.
#pragma once

#include <graze/query/compound/bounds.hpp>
#include <graze/query/convex/contact.hpp>

#include <concepts>
#include <optional>

namespace GRAZE_PER_TARGET {

namespace detail {

/// The shape that meets the pieces, and its place among the query's arguments.
template <Scalar S, Dimension D>
struct contact_request {
  const core<S, D>* shape;
  bool shape_first;
  vec<S, D> preferred;

  [[nodiscard]] core_pair<S, D> with(const core<S, D>& piece) const {
    return shape_first ? core_pair<S, D>{shape, &piece} : core_pair<S, D>{&piece, shape};
  }
};

/// For a straight pair.
template <class Lift, Scalar S, Dimension D>
auto depth_of(Lift lift, const core_pair<S, D>& cores, const minimum_translation<S, D>& way) {
  const body_pair pair{lift, cores};
  return on_face(pair, way.members, [&](const auto& to) {
    return number::surd{cores.reach(lift) * to.divisor(), lift.unit(S(way.depth_sign)),
                        length_squared(to.start_across), to.divisor()};
  });
}

/// The sign of the first depth less the second.
template <Scalar S, Dimension D>
GRAZE_NOINLINE int compare_depths(const core_pair<S, D>& first,
                                  const minimum_translation<S, D>& first_way,
                                  const core_pair<S, D>& second,
                                  const minimum_translation<S, D>& second_way) {
  if (const auto* curves = curves_of(first, second))
    return curves->compare(first_way.of(first), second_way.of(second));
  return search<S>([&](auto lift) {
    const auto x = depth_of(lift, first, first_way);
    const auto y = depth_of(lift, second, second_way);
    return lift.sign(x.a * y.d - y.a * x.d, x.b * y.d, x.c, -(y.b * x.d), y.c);
  });
}

/// Finds contacts for a sink: `way(piece, minimum_translation)` for each; or `outright(contact)`
/// for one that is deeper than all the others. A compound with more to it than pieces specialises
/// this.
template <class C>
struct contact_finder {
  template <class Request, class Sink>
  static errc find(const C& target, const Request& asked, Sink& sink);
};

template <class C, Scalar S, Dimension D, class Sink>
errc find_piece_contacts(const C& target, const contact_request<S, D>& asked, Sink& sink) {
  errc code{};
  const probe<S, D> wanted{as_window(core_bounds(*asked.shape))};
  target.any_piece(wanted, [&](const core<S, D>& piece) {
    const auto way = find_minimum_translation(asked.with(piece), asked.preferred);
    if (way && *way) sink.way(piece, **way);
    code = way.error();
    return !way;
  });
  return code;
}

template <class C>
template <class Request, class Sink>
errc contact_finder<C>::find(const C& target, const Request& asked, Sink& sink) {
  return find_piece_contacts(target, asked, sink);
}

template <Scalar S, Dimension D>
class deepest_contact {
 public:
  explicit deepest_contact(const contact_request<S, D>& asked) : asked_(&asked) {}

  GRAZE_NOINLINE void way(const core<S, D>& piece, const minimum_translation<S, D>& found) {
    if (way_ && compare_depths(asked_->with(piece), found, asked_->with(piece_), *way_) <= 0)
      return;
    piece_ = piece;
    way_ = found;
  }
  void outright(const contact_point<S, D>& found) { outright_ = found; }

  result<std::optional<contact_point<S, D>>> measure() const {
    if (outright_ || !way_) return outright_;
    const auto found = with_witnesses(asked_->with(piece_), *way_);
    if (!found) return found.error();
    return std::optional{*found};
  }

 private:
  const contact_request<S, D>* asked_;
  core<S, D> piece_;
  std::optional<minimum_translation<S, D>> way_;
  std::optional<contact_point<S, D>> outright_;
};

/// Pieces that share a corner may each find the contact there. Repeats in a row are left out.
template <Scalar S, Dimension D, class Visit>
class every_contact {
 public:
  every_contact(const contact_request<S, D>& asked, Visit& visit)
      : asked_(&asked), visit_(&visit) {}

  void way(const core<S, D>& piece, const minimum_translation<S, D>& found) {
    outright(with_witnesses(asked_->with(piece), found).value());
  }

  void outright(const contact_point<S, D>& found) {
    if (repeats(found, first_) || repeats(found, last_)) return;
    (first_ ? last_ : first_) = found;
    (*visit_)(found);
  }

 private:
  [[nodiscard]] bool repeats(const contact_point<S, D>& x,
                             const std::optional<contact_point<S, D>>& y) const {
    return y && compare(x.depth, y->depth) == 0 && compare(x.normal, y->normal) == 0 &&
           (asked_->shape_first ? x.on_a == y->on_a : x.on_b == y->on_b);
  }

  const contact_request<S, D>* asked_;
  Visit* visit_;
  std::optional<contact_point<S, D>> first_;
  std::optional<contact_point<S, D>> last_;
};

/// `f(compound, request)`
template <class A, class B, class F>
auto with_request(const A& a, const B& b, const vec_of<A>& preferred, const F& f) {
  using request = contact_request<scalar_of<A>, dimension_of<A>>;
  if constexpr (Shape<A>) {
    const auto shape = core_of(a);
    return f(b, request{&shape, true, preferred});
  } else {
    const auto shape = core_of(b);
    return f(a, request{&shape, false, preferred});
  }
}

}  // namespace detail

/// The deepest contact, by exact depths; of equal ones, the first in the compound's order.
template <class A, class B>
  requires MixedPair<A, B>
result<std::optional<contact_for<A>>> try_contact(const A& a, const B& b,
                                                  const vec_of<A>& preferred = {}) {
  using answer = result<std::optional<contact_for<A>>>;
  if (!is_finite(preferred)) return errc::not_finite;
  return detail::with_request(a, b, preferred, []<class C>(const C& target, const auto& asked) {
    detail::deepest_contact sink{asked};
    const errc code = detail::contact_finder<C>::find(target, asked, sink);
    return code != errc{} ? answer{code} : sink.measure();
  });
}

template <class A, class B>
  requires MixedPair<A, B>
std::optional<contact_for<A>> contact(const A& a, const B& b, const vec_of<A>& preferred = {}) {
  return try_contact(a, b, preferred).value();
}

/// `visit(contact)` for each contact, in the compound's order.
template <class A, class B, std::invocable<const contact_for<A>&> Visit>
  requires MixedPair<A, B>
void for_each_contact(const A& a, const B& b, Visit visit, const vec_of<A>& preferred = {}) {
  detail::require_finite(preferred);
  detail::with_request(a, b, preferred, [&]<class C>(const C& target, const auto& asked) {
    detail::every_contact sink{asked, visit};
    const errc code = detail::contact_finder<C>::find(target, asked, sink);
    if (code != errc{}) detail::raise(code);
  });
}

}  // namespace GRAZE_PER_TARGET
