// Runs a bare-metal program on a modelled ARM926EJ-S and counts the cycles from each call of meter_begin()
// to the next call of meter_end(). docs/meter.md states the model.
#pragma once

#include "meter/elf.hpp"

#include <filesystem>
#include <map>

namespace daub::meter {

struct Options {
    std::vector<std::string> arguments;
    std::uint32_t cache_kib = 16; ///< Of each cache; a power of two.
    std::uint32_t line_fill_cycles = 40;
    std::uint64_t cycle_limit = 4'000'000'000; ///< For the whole run, to end one that never would.
    std::ostream* echo = nullptr;              ///< Gets the program's standard output as it is written.
};

struct Counts {
    std::uint64_t instructions = 0;
    std::uint64_t core_cycles = 0;
    std::uint64_t fetch_stalls = 0;
    std::uint64_t load_stalls = 0;
    std::uint64_t store_stalls = 0;

    [[nodiscard]] std::uint64_t cycles() const {
        return core_cycles + fetch_stalls + load_stalls + store_stalls;
    }
};

/// Of one instruction, summed over all regions.
struct Cost {
    std::uint64_t cycles = 0; ///< With its stalls, and its wait for an earlier instruction's result.
    std::uint64_t executions = 0;
};

struct Result {
    int exit_code = 0;
    std::string output; ///< The program's standard output.
    std::vector<Counts> regions;
    std::uint32_t stack_bytes = 0;       ///< The deepest access below the stack pointer at meter_begin().
    std::map<std::uint32_t, Cost> costs; ///< By address.
    std::vector<Function> functions;     ///< In order of address.

    [[nodiscard]] Counts total() const;
    [[nodiscard]] std::uint64_t mean_cycles() const; ///< Rounded down; 0 with no regions.
    [[nodiscard]] std::uint64_t worst_cycles() const;

    /// Null if no function holds the address.
    [[nodiscard]] const Function* function_at(std::uint32_t address) const;
};

/// Throws std::runtime_error, with one line, if the file is unfit or the program does what the model forbids.
Result run(const std::filesystem::path& elf, const Options& options = {});

} // namespace daub::meter
