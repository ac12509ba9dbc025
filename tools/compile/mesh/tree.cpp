#include "compile/mesh/tree.hpp"

#include "compile/mesh/merge.hpp"
#include "compile/mesh/occlusion.hpp"
#include "compile/mesh/partition.hpp"

#include <stdexcept>

namespace daub::compile {
namespace {

using Kind = Branch::Kind;
using Groups = std::vector<std::vector<std::size_t>>;

/// Leaves stay this small, so that boxes round them can reject most of a large mesh.
constexpr std::size_t leaf_size = 24;

/// Limits for the steps that take quadratic time. A keyed leaf also takes working memory.
constexpr std::size_t few_bent = 2;
constexpr std::size_t most_tried = 32;
constexpr std::size_t most_grouped = 400;
constexpr std::size_t most_keyed = 2048;

/// Polygons that cut through each other at random would otherwise be cut without end.
constexpr std::size_t most_cuts_each = 16;

Tree leaf(Kind kind, Polygons polygons) {
    return {kind, {}, {}, std::move(polygons)};
}

Tree fork(Kind kind, const Plane& plane, Tree first, Tree second) {
    Tree tree{kind, plane, {}, {}};
    tree.children.push_back(std::move(first));
    tree.children.push_back(std::move(second));
    return tree;
}

Polygons take(Polygons& polygons, std::span<const std::vector<std::size_t>> groups) {
    Polygons taken;
    for (const std::vector<std::size_t>& group : groups) {
        for (const std::size_t member : group) {
            taken.push_back(std::move(polygons[member]));
        }
    }
    return taken;
}

Groups groups_of(const Polygons& polygons) {
    return order_groups(polygons, glm::dmat3{1}[bounds_of(polygons).longest_axis()]);
}

class Builder {
public:
    Builder(std::span<const TextureData> textures, double reserve, Ordering ordering,
            const Progress& progress)
        : textures_{textures}, reserve_{reserve}, may_key_{ordering == Ordering::cheapest}, progress_{
                                                                                                &progress} {}

    /// `allowance` is these polygons' share of the cuts. It binds only once the whole mesh has used up the
    /// reserve, since cuts crowd into a few places.
    Tree build(Polygons polygons, int depth, double allowance) {
        if (depth >= max_tree_depth - 8 || (allowance < 0 && reserve_ < 0)) {
            return keyed(std::move(polygons), depth);
        }
        std::optional<Partition> partition;
        if (polygons.size() > leaf_size) {
            partition = choose_partition(polygons);
            if (partition && partition->cuts == 0 && partition->balance > 0.2) {
                return split(std::move(polygons), partition->plane, depth, allowance);
            }
        }
        if (polygons.size() <= most_grouped) {
            if (const Groups groups = groups_of(polygons); groups.size() > 1 || polygons.size() == 1) {
                return stack(polygons, groups, depth, allowance);
            }
        }
        if (may_key_ && polygons.size() > leaf_size && partition && partition->cuts != 0 &&
            polygons.size() <= most_keyed && depth_keys_suffice(polygons)) {
            return exact_or_keyed(std::move(polygons), depth, allowance);
        }
        // A few bent quads in a tangle may have an order as triangles, and only flat polygons are sure to
        // come apart when cut.
        if (polygons.size() <= few_bent && unpair(polygons)) {
            return build(std::move(polygons), depth, allowance);
        }
        std::optional<Plane> plane =
            polygons.size() <= most_tried ? choose_untangling_plane(polygons) : std::nullopt;
        if (!plane && partition) {
            plane = partition->plane;
        }
        if (!plane) {
            return unpair(polygons) ? build(std::move(polygons), depth, allowance)
                                    : keyed(std::move(polygons), depth);
        }
        return split(std::move(polygons), *plane, depth, allowance);
    }

private:
    /// Depth keys are only nearly right, so they must save many cuts.
    [[nodiscard]] Tree exact_or_keyed(Polygons polygons, int depth, double allowance) const {
        Builder exact = *this;
        exact.may_key_ = false;
        Tree tree = exact.build(polygons, depth, allowance);
        std::size_t count = 0;
        tree.for_each_leaf([&](const Tree& part) { count += part.polygons.size(); });
        return count * 4 > polygons.size() * 5 ? keyed(std::move(polygons), depth) : std::move(tree);
    }

    Tree split(Polygons polygons, const Plane& plane, int depth, double allowance) {
        const auto before = static_cast<double>(polygons.size());
        auto [front, back] = divide(std::move(polygons), plane);
        const auto after = static_cast<double>(front.size() + back.size());
        reserve_ -= after - before;
        const double each = (allowance - (after - before)) / after;
        const auto side = [&](Polygons& part) {
            const double share = each * static_cast<double>(part.size());
            return build(std::move(part), depth + 1, share);
        };
        const Range whole = stretch_;
        const double middle = std::lerp(whole.low, whole.high, static_cast<double>(front.size()) / after);
        stretch_ = {whole.low, middle};
        Tree first = side(front);
        (*progress_)(middle);
        stretch_ = {middle, whole.high};
        return fork(Kind::split, plane, std::move(first), side(back));
    }

    /// Groups are in order. Runs of lone polygons become leaves, and each larger group is solved alone.
    Tree stack(Polygons& polygons, std::span<const std::vector<std::size_t>> groups, int depth,
               double allowance) {
        const auto is_tangle = [](const std::vector<std::size_t>& group) { return group.size() > 1; };
        const auto tangles = std::ranges::count_if(groups, is_tangle);
        if (tangles == 0 && groups.size() <= leaf_size) {
            return ordered(take(polygons, groups));
        }
        if (groups.size() == 1) {
            Polygons tangle = take(polygons, groups);
            const double share =
                allowance * static_cast<double>(tangle.size()) / static_cast<double>(polygons.size());
            return build(std::move(tangle), depth, share);
        }
        if (depth >= max_tree_depth - 8) {
            return keyed(take(polygons, groups), depth);
        }
        std::size_t middle = groups.size() / 2;
        for (std::size_t i = 0, seen = 0; i < groups.size(); ++i) {
            if (is_tangle(groups[i]) && 2 * ++seen > static_cast<std::size_t>(tangles)) {
                middle = std::max<std::size_t>(i, 1);
                break;
            }
        }
        Tree first = stack(polygons, groups.first(middle), depth + 1, allowance);
        return fork(Kind::stack, {}, std::move(first),
                    stack(polygons, groups.subspan(middle), depth + 1, allowance));
    }

    /// Tiles join only now, when it can no longer lead to cuts.
    [[nodiscard]] Tree ordered(Polygons polygons) const {
        Polygons merged = polygons;
        merge_polygons(merged, textures_, Merging::tiles);
        if (merged.size() < polygons.size()) {
            if (const Groups groups = groups_of(merged); groups.size() == merged.size()) {
                return leaf(Kind::ordered, take(merged, groups));
            }
        }
        return leaf(Kind::ordered, std::move(polygons));
    }

    /// What is too large for one leaf is halved with no cuts, which is only roughly right.
    static Tree keyed(Polygons polygons, int depth) {
        if (polygons.size() <= most_keyed) {
            std::ranges::stable_sort(polygons, {}, &Polygon::rank);
            return leaf(Kind::keyed, std::move(polygons));
        }
        if (depth >= max_tree_depth - 1) {
            throw std::runtime_error{"a mesh has too many faces that pass through each other"};
        }
        const glm::dvec3 axis = glm::dmat3{1}[bounds_of(polygons).longest_axis()];
        std::ranges::stable_sort(polygons, {},
                                 [&](const Polygon& polygon) { return glm::dot(polygon.centre(), axis); });
        const auto middle = polygons.begin() + static_cast<std::ptrdiff_t>(polygons.size() / 2);
        return fork(Kind::split, Plane::through(middle->centre(), axis),
                    keyed({middle, polygons.end()}, depth + 1), keyed({polygons.begin(), middle}, depth + 1));
    }

    std::span<const TextureData> textures_;
    double reserve_;
    bool may_key_;
    const Progress* progress_;
    Range stretch_{0, 1}; ///< The part of all the work that is in hand.
};

} // namespace

Tree build_tree(Polygons polygons, std::span<const TextureData> textures, Ordering ordering,
                const Progress& progress) {
    if (polygons.empty()) {
        return {};
    }
    constexpr std::size_t least_allowance = 20'000;
    const auto allowance = static_cast<double>(most_cuts_each * polygons.size() + least_allowance);
    return Builder{textures, allowance, ordering, progress}.build(std::move(polygons), 0, allowance);
}

} // namespace daub::compile
