package cdclab.engine.system;

import cdclab.engine.core.Collation;
import cdclab.engine.core.SqlError;
import cdclab.engine.sql.builtin.Builtin;
import cdclab.engine.sql.builtin.SystemView;
import java.util.List;

/** What SQL Server has and the lab does not model. Using one is error 40510, rather than an unknown name. */
final class UnmodelledNames {
    private static final String FUNCTIONS = """
            @@connections @@cpu_busy @@idle @@io_busy @@lock_timeout @@max_connections @@options @@pack_received
            @@pack_sent @@packet_errors @@remserver @@textsize @@timeticks @@total_errors @@total_read @@total_write
            applock_mode applock_test approx_percentile_cont approx_percentile_disc assemblyproperty bit_count
            certencoded collationproperty compress connectionproperty context_info crypt_gen_random current_request_id
            current_timezone date_bucket decompress decryptbycert decryptbykey decryptbypassphrase difference
            encryptbycert encryptbykey encryptbypassphrase eventdata filegroupproperty get_bit getansinull grouping
            grouping_id host_id index_col indexkey_property json_array json_modify json_object json_path_exists key_guid
            key_id left_shift loginproperty min_active_rowversion original_db_name parse percentile_cont percentile_disc
            permissions pwdcompare pwdencrypt right_shift session_context sessionproperty set_bit soundex
            sql_variant_property stats_date string_escape textptr textvalid try_parse typeproperty
            """;
    private static final String ROWSETS = """
            containstable freetexttable information_schema.check_constraints information_schema.constraint_column_usage
            information_schema.parameters information_schema.referential_constraints msdb.dbo.backupset
            msdb.dbo.sysjobservers opendatasource openjson openquery openrowset openxml sys.allocation_units
            sys.availability_groups sys.availability_replicas sys.database_mirroring sys.dm_db_index_physical_stats
            sys.dm_db_index_usage_stats sys.dm_exec_connections sys.dm_exec_describe_first_result_set
            sys.dm_exec_query_stats sys.dm_exec_requests sys.dm_exec_sql_text sys.dm_hadr_availability_replica_states
            sys.dm_hadr_database_replica_states sys.dm_io_virtual_file_stats sys.dm_os_host_info
            sys.dm_os_performance_counters sys.dm_os_sys_info sys.dm_os_wait_stats sys.dm_tran_locks
            sys.fn_builtin_permissions sys.fn_my_permissions
            sys.login_token sys.messages sys.parameters sys.partition_functions
            sys.partition_schemes sys.servers sys.sql_expression_dependencies sys.stats
            sys.sysindexes sys.systypes sys.table_types sys.time_zone_info sys.user_token
            """;
    private static final String PROCEDURES = """
            msdb.dbo.sp_add_category msdb.dbo.sp_add_job msdb.dbo.sp_add_jobschedule msdb.dbo.sp_add_jobserver
            msdb.dbo.sp_add_jobstep msdb.dbo.sp_add_schedule msdb.dbo.sp_attach_schedule msdb.dbo.sp_delete_job
            msdb.dbo.sp_help_jobactivity msdb.dbo.sp_help_jobhistory msdb.dbo.sp_help_jobstep
            msdb.dbo.sp_purge_jobhistory msdb.dbo.sp_update_jobstep msdb.dbo.sp_update_schedule sys.sp_addarticle
            sys.sp_adddistributiondb sys.sp_adddistributor sys.sp_addlinkedserver sys.sp_addlogin
            sys.sp_addlogreader_agent sys.sp_addmessage sys.sp_addpublication sys.sp_adduser sys.sp_cdc_restoredb
            sys.sp_cdc_vupgrade sys.sp_change_users_login sys.sp_columns sys.sp_databases sys.sp_depends
            sys.sp_describe_first_result_set sys.sp_dropuser sys.sp_fkeys
            sys.sp_flush_commit_table_on_demand sys.sp_flush_ct_internal_table_on_demand sys.sp_get_distributor
            sys.sp_getapplock sys.sp_grantdbaccess sys.sp_helpconstraint sys.sp_helprole sys.sp_helprolemember
            sys.sp_helprotect sys.sp_helpsrvrolemember sys.sp_helptrigger sys.sp_helpuser sys.sp_lock
            sys.sp_ms_replication_installed sys.sp_pkeys sys.sp_readerrorlog sys.sp_recompile sys.sp_refreshsqlmodule
            sys.sp_refreshview sys.sp_releaseapplock sys.sp_removedbreplication sys.sp_renamedb
            sys.sp_replicationdboption sys.sp_set_session_context sys.sp_settriggerorder sys.sp_tableoption
            sys.sp_tables sys.sp_updatestats sys.sp_who sys.sp_who2
            """;

    private UnmodelledNames() {}

    /** For a name that no declaration has. */
    static void refuse(Class<? extends Builtin> kind, String name) {
        String names = kind == SystemView.class
                ? ROWSETS
                : kind == Builtin.class && name.contains(".") ? PROCEDURES : FUNCTIONS;
        String key = Collation.key(name);
        if (names.contains(key) && List.of(names.split("\\s", -1)).contains(key)) {
            throw SqlError.NOT_SUPPORTED.raise(name);
        }
    }
}
