#include "app/studio/design/latest_job.h"

namespace seedscope {

LatestJob::~LatestJob() {
    cancel();
    pool_.waitForDone();
}

void LatestJob::request(Work work) {
    constexpr int quickMilliseconds = 200;
    next_ = std::move(work);
    if (!running_) {
        startNext();
    } else if (age_.hasExpired(quickMilliseconds)) {
        stop_.request_stop();
    }
}

void LatestJob::cancel() {
    next_ = {};
    stop_.request_stop();
}

void LatestJob::startNext() {
    running_ = static_cast<bool>(next_);
    if (!running_) {
        return;
    }
    stop_ = {};
    age_.start();
    pool_.start([this, work = std::exchange(next_, {}), stop = stop_.get_token()] {
        QMetaObject::invokeMethod(this, [this, stop, deliver = work(stop)] {
            startNext();
            if (!stop.stop_requested()) {
                deliver();
            }
        });
    });
}

} // namespace seedscope
