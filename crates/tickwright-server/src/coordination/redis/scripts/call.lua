-- Sends ARGV[4] to the node of the epoch ARGV[3], and gives how many were listening.
local mailbox = (lease(ARGV[3]) or 0) > now() and redis.call('HGET', key('mailboxes'), ARGV[3])
return mailbox and redis.call('PUBLISH', mailbox, ARGV[4]) or 0
