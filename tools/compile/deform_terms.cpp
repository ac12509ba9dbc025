#include "compile/deform_terms.hpp"

#include "compile/scene/placement.hpp"

#include <glm/gtx/component_wise.hpp>

#include <bit>
#include <cmath>
#include <map>
#include <numeric>
#include <stdexcept>

namespace daub::compile {
namespace {

constexpr int whole_weight = Influence::whole_weight;

/// A joint, and a morph target or InfluenceRun::no_target.
using RunKey = std::pair<std::uint16_t, std::uint16_t>;

struct Term {
    glm::dvec3 position{0};
    glm::dvec3 normal{0};
    double weight = 0;
};

using Terms = std::map<RunKey, Term>;

/// A vertex as it is stored. Only the influences' vertex numbers are missing.
using Stored = std::vector<std::pair<RunKey, std::array<std::int16_t, 8>>>;

class TermMaker {
public:
    TermMaker(const source::Mesh& mesh, const source::Skin& skin) : mesh_{mesh}, skin_{skin} {
        if (mesh.targets.size() >= InfluenceRun::no_target) {
            throw std::runtime_error{"mesh '" + mesh.name + "' has more than 65534 morph targets"};
        }
        for (const source::Joint& joint : skin.joints) {
            normal_axes_.push_back(for_normals(joint.inverse_bind));
        }
    }

    [[nodiscard]] Terms terms_of(const Corner& corner) const {
        Terms terms;
        const source::Binding& binding = mesh_.bindings[corner.row];
        for (std::size_t i = 0; i < binding.joints.size() && binding.weights[i] > 0; ++i) {
            add(corner, binding.joints[i], binding.weights[i], terms);
        }
        round_weights(terms);
        if (Term& only = terms.begin()->second; terms.size() == 1 && glm::length(only.normal) > 0) {
            only.normal = glm::normalize(only.normal);
        }
        return terms;
    }

private:
    void add(const Corner& vertex, std::uint16_t joint, double weight, Terms& terms) const {
        const auto add_term = [&](std::size_t target, const glm::dvec4& position, const glm::dvec3& normal) {
            Term& term = terms[{joint, static_cast<std::uint16_t>(target)}];
            term.position += weight * glm::dvec3{skin_.joints[joint].inverse_bind * position};
            term.normal += weight * (normal_axes_[joint] * normal);
            term.weight += weight * position.w;
        };
        const double side = vertex.side;
        add_term(InfluenceRun::no_target, {vertex.position, 1}, vertex.normal * side);
        for (std::size_t i = 0; i < mesh_.targets.size(); ++i) {
            const source::MorphTarget& target = mesh_.targets[i];
            const glm::dvec3 normal =
                target.normals.empty() ? glm::dvec3{0} : target.normals[vertex.row] * side;
            if (target.positions[vertex.row] != glm::dvec3{0} || normal != glm::dvec3{0}) {
                add_term(i, {target.positions[vertex.row], 0}, normal);
            }
        }
    }

    /// The stored weights add up to exactly 1, or a vertex would drift with its distance from the first bone.
    static void round_weights(Terms& terms) {
        double sum = 0;
        double rounded_sum = 0;
        for (auto& [key, term] : terms) {
            if (term.weight > 0) {
                sum += term.weight;
                const double rounded = std::round(sum * whole_weight) / whole_weight - rounded_sum;
                rounded_sum += rounded;
                term = {term.position * (rounded / term.weight), term.normal * (rounded / term.weight),
                        rounded};
            }
        }
        std::erase_if(terms, [](const auto& entry) {
            return entry.first.second == InfluenceRun::no_target && entry.second.weight == 0;
        });
    }

    const source::Mesh& mesh_;
    const source::Skin& skin_;
    std::vector<glm::dmat3> normal_axes_;
};

int shift_for(const Term& term) {
    const double steps = std::ldexp(glm::compMax(glm::abs(term.position)), Fixed::fraction_bits) / 32767;
    return steps <= 1 ? 0 : std::min(static_cast<int>(std::ceil(std::log2(steps))), InfluenceRun::max_shift);
}

std::array<std::int16_t, 8> to_halves(const Term& term, int shift) {
    const auto halves = [](const glm::dvec3& v, int bits) {
        return glm::i16vec3{glm::clamp(glm::round(v * std::ldexp(1.0, bits)), -32767.0, 32767.0)};
    };
    const glm::i16vec3 p = halves(term.position, Fixed::fraction_bits - shift);
    const glm::i16vec3 n = halves(term.normal, Influence::normal_bits);
    return {p.x, p.y, p.z, static_cast<std::int16_t>(std::lround(term.weight * whole_weight)),
            n.x, n.y, n.z, 0};
}

/// Rigid vertices come first, bone by bone. Otherwise they stay in the order in which faces use them.
std::vector<std::size_t> storage_order(std::span<const Stored* const> vertices) {
    std::vector<std::size_t> order(vertices.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) {
        return std::pair{vertices[i]->size() != 1, vertices[i]->front().first};
    });
    return order;
}

} // namespace

std::vector<std::size_t> write_terms(const source::Mesh& mesh, const source::Skin& skin,
                                     std::span<const Corner> corners, DeformedMesh& result) {
    const TermMaker maker{mesh, skin};
    std::map<RunKey, int> shifts;
    for (const Corner& corner : corners) {
        for (const auto& [key, term] : maker.terms_of(corner)) {
            shifts[key] = std::max(shifts[key], shift_for(term));
        }
    }
    std::map<Stored, std::size_t> known;
    std::vector<const Stored*> vertices;
    std::vector<std::size_t> of_corners;
    for (const Corner& corner : corners) {
        Stored stored;
        for (const auto& [key, term] : maker.terms_of(corner)) {
            stored.emplace_back(key, to_halves(term, shifts[key]));
        }
        const auto [entry, is_new] = known.try_emplace(std::move(stored), vertices.size());
        if (is_new) {
            vertices.push_back(&entry->first);
        }
        of_corners.push_back(entry->second);
    }

    std::map<RunKey, std::vector<Influence>> runs;
    std::vector<std::size_t> places(vertices.size());
    std::size_t place = 0;
    for (const std::size_t vertex : storage_order(vertices)) {
        result.rigid_count += vertices[vertex]->size() == 1 ? 1U : 0U;
        for (const auto& [key, halves] : *vertices[vertex]) {
            runs[key].emplace_back(std::bit_cast<Influence>(halves)).vertex =
                static_cast<std::uint16_t>(place);
        }
        places[vertex] = place++;
    }
    for (const auto& [key, influences] : runs) {
        if (result.joints.empty() || result.joints.back() != key.first) {
            result.joints.push_back(key.first);
        }
        const auto rigid = static_cast<std::size_t>(std::ranges::count_if(
            influences, [&](const Influence& influence) { return influence.vertex < result.rigid_count; }));
        result.runs.push_back({.bone = static_cast<std::uint16_t>(result.joints.size() - 1),
                               .target = key.second,
                               .shift = static_cast<std::uint16_t>(shifts[key]),
                               .rigid = static_cast<std::uint16_t>(rigid),
                               .blended = static_cast<std::uint32_t>(influences.size() - rigid)});
        std::ranges::copy(influences, std::back_inserter(result.influences));
    }
    std::ranges::transform(of_corners, of_corners.begin(),
                           [&](std::size_t vertex) { return places[vertex]; });
    return of_corners;
}

} // namespace daub::compile
