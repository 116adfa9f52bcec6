#pragma once

// ENet makes a system call for each datagram, and sums it a byte at a time. A Linux program that links this
// folder puts quicker functions in the place of those three of the shared library's. It may have one host
// only.

namespace ilk {

/// While one of these exists, datagrams leave many to a system call, and the last of them when it goes.
class BatchedSends {
public:
    BatchedSends();
    BatchedSends(const BatchedSends&) = delete;
    BatchedSends& operator=(const BatchedSends&) = delete;
    ~BatchedSends();
};

}  // namespace ilk
