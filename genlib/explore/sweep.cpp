#include "genlib/explore/sweep.h"

#include "genlib/core/text.h"

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace seedscope {
namespace {

/// Workers claim batches of consecutive seeds, and the caller takes them in the order claimed.
class Conveyor {
public:
    Conveyor(const Plan& plan, SeedRange seeds, int threads, const std::stop_token& stop)
        : plan_(plan), seeds_(seeds), unclaimed_(seeds), threads_(std::max(threads, 1)),
          forward_(stop, [this] { stop_.request_stop(); }) {}

    /// The workers are joined next.
    ~Conveyor() { stop_.request_stop(); }

    void run(const std::function<bool(const SweepRow&)>& take) {
        while (workers_.size() < threads_ && workers_.size() <= seeds_.last - seeds_.first) {
            workers_.emplace_back([this] { work(); });
        }
        while (const std::optional<Batch> batch = nextFinished()) {
            for (const SweepRow& row : batch->rows) {
                if (stop_.stop_requested() || !take(row) || row.seed == seeds_.last) {
                    return;
                }
            }
            if (batch->exception) {
                std::rethrow_exception(batch->exception);
            }
        }
    }

private:
    /// Long enough for the lock to cost nothing on many cores, and too short for anyone to notice.
    static constexpr std::chrono::microseconds batchTime{2000};
    static constexpr std::uint64_t largestBatch = 256;
    /// How far the workers may run ahead of a slow seed or a busy caller.
    static constexpr std::size_t batchesEach = 16;

    struct Batch {
        SeedRange seeds;
        std::vector<SweepRow> rows;
        std::exception_ptr exception; ///< Thrown by the seed after the last row.
        bool finished = false;
    };

    void work() {
        const RunOptions options{.stop = stop_.get_token()};
        std::uint64_t size = 1;
        while (Batch* batch = claim(size)) {
            const auto start = std::chrono::steady_clock::now();
            fill(*batch, options);
            const bool quick = std::chrono::steady_clock::now() - start < batchTime;
            size = quick ? std::min(2 * size, largestBatch) : size - size / 4;
            finish(*batch);
        }
    }

    Batch* claim(std::uint64_t size) {
        std::unique_lock lock(mutex_);
        space_.wait(lock, stop_.get_token(),
                    [&] { return !unclaimed_ || batches_.size() < batchesEach * threads_; });
        if (!unclaimed_ || stop_.stop_requested()) {
            return nullptr;
        }
        const auto [first, last] = *unclaimed_;
        // Batches shrink towards the end, so that all workers finish together.
        const Seed end = first + std::min(size - 1, (last - first) / threads_);
        unclaimed_ = end == last ? std::nullopt : std::optional(SeedRange{end + 1, last});
        return &batches_.emplace_back(Batch{{first, end}});
    }

    void fill(Batch& batch, const RunOptions& options) const {
        try {
            const std::uint64_t count = batch.seeds.last - batch.seeds.first + 1;
            batch.rows.reserve(count);
            while (batch.rows.size() < count && !options.stop.stop_requested()) {
                const Seed seed = batch.seeds.first + batch.rows.size();
                if (Result<Artifact> made = plan_.run(seed, options)) {
                    batch.rows.push_back({seed, std::move(made->metrics)});
                } else {
                    made.error().partial.reset();
                    batch.rows.push_back({seed, tl::unexpected(std::move(made.error()))});
                }
            }
        } catch (...) { // such as no memory for a map
            batch.exception = std::current_exception();
        }
    }

    void finish(Batch& batch) {
        std::unique_lock lock(mutex_);
        batch.finished = true;
        if (&batch == &batches_.front()) {
            lock.unlock();
            ready_.notify_one();
        }
    }

    std::optional<Batch> nextFinished() {
        std::unique_lock lock(mutex_);
        ready_.wait(lock, stop_.get_token(),
                    [&] { return !batches_.empty() && batches_.front().finished; });
        if (stop_.stop_requested()) {
            return std::nullopt;
        }
        Batch batch = std::move(batches_.front());
        batches_.pop_front();
        lock.unlock();
        space_.notify_one();
        return batch;
    }

    const Plan& plan_;
    SeedRange seeds_;
    std::optional<SeedRange> unclaimed_;
    std::size_t threads_;
    std::deque<Batch> batches_; ///< A deque moves no batch that a worker is filling.
    std::mutex mutex_;
    std::condition_variable_any space_;
    std::condition_variable_any ready_;
    std::stop_source stop_;
    std::stop_callback<std::function<void()>> forward_;
    std::vector<std::jthread> workers_;
};

} // namespace

Result<SeedRange> parseSeedRange(std::string_view text) {
    const std::size_t dots = text.find("..");
    const auto first = parseNumber<Seed>(trimmed(text.substr(0, dots)));
    const auto last =
        dots == std::string_view::npos ? first : parseNumber<Seed>(trimmed(text.substr(dots + 2)));
    if (!first || !last) {
        return badInput("{} is no range of seeds: write two whole numbers, as in 1..1000.",
                        inQuotes(text));
    }
    if (*first > *last) {
        return badInput("{} runs backwards: write {}..{}.", inQuotes(text), *last, *first);
    }
    return SeedRange{*first, *last};
}

std::optional<SeedRange> Shard::of(SeedRange seeds) const {
    // The first `larger` shards get one seed more than `each`. Nothing here can overflow.
    const std::uint64_t each = (seeds.last - seeds.first) / count;
    const std::uint64_t larger = (seeds.last - seeds.first) % count + 1;
    if (number > larger && each == 0) {
        return std::nullopt;
    }
    const Seed first = seeds.first + (number - 1) * each + std::min(number - 1, larger);
    return SeedRange{first, first + (number <= larger ? each : each - 1)};
}

Result<Shard> parseShard(std::string_view text) {
    const std::vector<std::string_view> parts = split(text, '/');
    const auto numberAt = [&](std::size_t i) {
        return parts.size() == 2 ? parseNumber<std::uint64_t>(trimmed(parts[i])) : std::nullopt;
    };
    const auto number = numberAt(0);
    const auto count = numberAt(1);
    if (!number || !count || *count == 0) {
        return badInput("{} is no shard: write which of how many, as in 2/8.", inQuotes(text));
    }
    if (*number == 0 || *number > *count) {
        return badInput("there is no shard {0} of {1}: they count from 1/{1} to {1}/{1}.", *number,
                        *count);
    }
    return Shard{*number, *count};
}

void sweep(const Plan& plan, SeedRange seeds, int threads,
           const std::function<bool(const SweepRow&)>& take, const std::stop_token& stop) {
    Conveyor(plan, seeds, threads, stop).run(take);
}

void SweepSummary::add(const SweepRow& row) {
    ++seeds;
    if (!row.metrics) {
        if (failed++ < failuresKept) {
            firstFailures.push_back(row);
        }
        return;
    }
    metrics.resize(row.metrics->size());
    for (std::size_t i = 0; i < metrics.size(); ++i) {
        const double value = (*row.metrics)[i];
        metrics[i] = {std::min(metrics[i].least, value), std::max(metrics[i].most, value),
                      metrics[i].sum + value};
    }
}

} // namespace seedscope
