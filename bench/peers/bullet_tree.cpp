// Bullet's btDbvt, with tight boxes. Its pairs are listed as they come, in no order.
#include <BulletCollision/BroadphaseCollision/btDbvt.h>

#include <cstddef>
#include <utility>
#include <vector>

#include "harness/crowds.hpp"

namespace bench {
namespace {

class bullet_tree {
 public:
  static btDbvtVolume convert(const figure& box) {
    const auto corner = [](const place& p) {
      return btVector3{static_cast<float>(p.x), static_cast<float>(p.y), static_cast<float>(p.z)};
    };
    return btDbvtVolume::FromMM(corner(box.at[0]), corner(box.at[1]));
  }

  bullet_tree(const std::vector<btDbvtVolume>& boxes, double margin)
      : margin_(static_cast<float>(margin)) {
    for (btDbvtVolume box : boxes) {
      box.Expand(btVector3{margin_, margin_, margin_} / 2);
      leaves_.push_back(tree_.insert(box, nullptr));
    }
    tree_.optimizeTopDown(8);
  }

  void move_to(const std::vector<btDbvtVolume>& boxes) {
    for (std::size_t i = 0; i < boxes.size(); ++i) {
      btDbvtVolume box = boxes[i];
      tree_.update(leaves_[i], box);
    }
  }

  std::size_t count_pairs() { return count_pairs(*this); }

  std::size_t count_pairs(const bullet_tree& other) {
    collector found;
    found.margin = margin_;
    tree_.collideTTpersistentStack(tree_.m_root, other.tree_.m_root, found);
    return found.pairs.size();
  }

 private:
  struct collector : btDbvt::ICollide {
    using ICollide::Process;

    float margin = 0;
    std::vector<std::pair<const btDbvtNode*, const btDbvtNode*>> pairs;

    void Process(const btDbvtNode* a, const btDbvtNode* b) override {
      btVector3 gap = a->volume.Mins() - b->volume.Maxs();
      gap.setMax(b->volume.Mins() - a->volume.Maxs());
      gap += {margin, margin, margin};
      gap.setMax({0, 0, 0});
      if (gap.length2() <= margin * margin) pairs.emplace_back(a, b);
    }
  };

  float margin_;
  btDbvt tree_;
  std::vector<btDbvtNode*> leaves_;
};

[[maybe_unused]] const bool registered = [] {
  crowd_peers().push_back([](crowd_job job, const crowd_frames& frames) {
    return crowd_entry<bullet_tree>("Bullet", job, frames);
  });
  return true;
}();

}  // namespace
}  // namespace bench
