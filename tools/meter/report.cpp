#include "meter/report.hpp"

#include <algorithm>
#include <functional>

namespace daub::meter {
namespace {

constexpr int figure_width = 10;

std::uint64_t mean(const Result& result, std::uint64_t sum) {
    return sum / std::max<std::size_t>(result.regions.size(), 1);
}

// "  12.50%       4000": the share of all cycles, and the cycles in one region.
std::string cost_columns(const Result& result, std::uint64_t cycles) {
    std::ostringstream text;
    text << ' ' << std::fixed << std::setprecision(2) << std::setw(6)
         << 100.0 * static_cast<double>(cycles) / static_cast<double>(result.total().cycles()) << "% "
         << std::setw(figure_width) << mean(result, cycles);
    return text.str();
}

} // namespace

void print_summary(std::ostream& out, const Result& result) {
    const auto line = [&](const char* name, std::uint64_t figure) { out << name << ' ' << figure << '\n'; };
    out << "region_cycles";
    for (const Counts& region : result.regions) {
        out << ' ' << region.cycles();
    }
    out << '\n';
    const Counts total = result.total();
    line("regions", result.regions.size());
    line("mean_cycles", result.mean_cycles());
    line("worst_cycles", result.worst_cycles());
    line("mean_instructions", mean(result, total.instructions));
    line("mean_core_cycles", mean(result, total.core_cycles));
    line("mean_fetch_stalls", mean(result, total.fetch_stalls));
    line("mean_load_stalls", mean(result, total.load_stalls));
    line("mean_store_stalls", mean(result, total.store_stalls));
    line("stack_bytes", result.stack_bytes);
}

void print_profile(std::ostream& out, const Result& result) {
    struct Row {
        const Function* function;
        std::uint64_t cycles;
    };
    std::vector<Row> rows;
    for (const Function& function : result.functions) {
        Row& row = rows.emplace_back(Row{&function, 0});
        for (auto cost = result.costs.lower_bound(function.begin);
             cost != result.costs.end() && cost->first < function.end; ++cost) {
            row.cycles += cost->second.cycles;
        }
    }
    std::ranges::sort(rows, std::greater{}, &Row::cycles);
    for (const Row& row : rows) {
        if (row.cycles != 0) {
            out << "function" << cost_columns(result, row.cycles) << ' ' << row.function->name << '\n';
        }
    }
}

void print_hot(std::ostream& out, const Result& result, std::size_t count) {
    std::vector<std::pair<std::uint32_t, Cost>> rows(result.costs.begin(), result.costs.end());
    std::ranges::stable_sort(rows, std::greater{}, [](const auto& row) { return row.second.cycles; });
    rows.resize(std::min(rows.size(), count));
    for (const auto& [address, cost] : rows) {
        out << "hot" << cost_columns(result, cost.cycles) << ' ' << std::setw(figure_width)
            << mean(result, cost.executions) << ' ' << hex(address);
        if (const Function* function = result.function_at(address)) {
            out << ' ' << function->name << "+0x" << std::hex << address - function->begin << std::dec;
        }
        out << '\n';
    }
}

} // namespace daub::meter
