#include "clients/cpp/job_messages.h"

#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"

namespace apimeta {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

// The member of the oneof `job` that is set, or null.
const Message* JobOf(const Message& wrapper) {
  const FieldDescriptor* field = wrapper.GetReflection()->GetOneofFieldDescriptor(
      wrapper, wrapper.GetDescriptor()->FindOneofByName("job"));
  return field == nullptr ? nullptr : &wrapper.GetReflection()->GetMessage(wrapper, field);
}

}  // namespace

std::vector<const v1::Source*> SourcesOf(const v1::JobRequest& request) {
  std::vector<const v1::Source*> sources;
  const Message* job = JobOf(request);
  if (job == nullptr) return sources;
  for (int i = 0; i < job->GetDescriptor()->field_count(); ++i) {
    const FieldDescriptor* field = job->GetDescriptor()->field(i);
    if (field->message_type() != v1::Source::descriptor()) continue;
    sources.push_back(job->GetReflection()->HasField(*job, field)
                          ? google::protobuf::DynamicCastMessage<v1::Source>(
                                &job->GetReflection()->GetMessage(*job, field))
                          : nullptr);
  }
  return sources;
}

bool HasSummary(const v1::JobBatch& batch) {
  const Message* job = JobOf(batch);
  if (job == nullptr) return false;
  const FieldDescriptor* summary = job->GetDescriptor()->FindFieldByName("summary");
  return summary != nullptr && job->GetReflection()->HasField(*job, summary);
}

}  // namespace apimeta
