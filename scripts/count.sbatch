#!/usr/bin/env bash
# One shard of a count for each task of a Slurm job array.
#
#   sbatch --array=0-15 scripts/count.sbatch DIR 16 PUZZLE [OPTION]...
#   durer merge DIR
#
# DIR must be shared by all the nodes. scripts/submit-shards takes any list of shards, such as the
# one that `merge` prints. DURER names the binary if it is not on the PATH.
#
# Slurm requeues a task by itself only after preemption or a node's failure. So it is asked for a
# warning a minute before the time limit; the task then saves its state and requeues itself.
#SBATCH --job-name=durer
#SBATCH --output=durer-%A_%a.out
#SBATCH --open-mode=append
#SBATCH --cpus-per-task=1
#SBATCH --requeue
#SBATCH --signal=B:USR1@60
set -euo pipefail

if [[ $# -lt 3 || -z ${SLURM_ARRAY_TASK_ID:-} ]]; then
  echo "usage: sbatch --array=0-15 count.sbatch DIR 16 PUZZLE [OPTION]..." >&2
  exit 2
fi
folder=$1 shards=$2
shift 2
# An array's indices usually end at 1,000, so FIRST_SHARD lets several arrays share a count.
shard=$((${FIRST_SHARD:-0} + SLURM_ARRAY_TASK_ID))

# The traps come first, since a signal without one would end this script and leave durer running.
count='' warned=false interrupted=false
pass_on() {
  interrupted=true
  [[ -z $count ]] || kill "-$1" "$count" 2>/dev/null || true
}
trap 'warned=true; pass_on USR1' USR1
trap 'pass_on TERM' TERM

"${DURER:-durer}" count --state "$folder" --shard "$shard/$shards" "$@" &
count=$!
if $interrupted; then
  pass_on TERM
fi

# A trapped signal ends `wait` early, while durer is still saving, so wait again for its status.
while true; do
  interrupted=false status=0
  wait "$count" || status=$?
  $interrupted || break
done
if $warned && [[ $status -ne 0 ]]; then
  scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"
fi
exit "$status"
